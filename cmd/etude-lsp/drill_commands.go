package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

type drillMethod func(*coach.Coach, context.Context, coach.Request) (*coach.Result, error)

func (a *app) drillCommand(name, short string, method drillMethod) *cobra.Command {
	return &cobra.Command{
		Use: name + " [FILE]", Short: short, Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if a.request.File, err = firstPath(args); err != nil {
				return err
			}
			done := announceIfSlow()
			result, err := method(a.coach, command.Context(), a.request)
			done()
			if err != nil {
				return err
			}
			if name == "transfer" || name == "teach" {
				a.request.File = "" // it named the drill before
			}
			a.failIf(result.Failed || result.Refused, exitRefused)
			return a.print(result, func() string { return a.drillText(name, result) })
		},
	}
}

func (a *app) drillCommands() []*cobra.Command {
	request := &a.request

	next := a.drillCommand("next", "Get a new drill", (*coach.Coach).Next)
	next.Flags().StringVar(&request.Module, "module", "", "only from this module, such as A1")
	next.Flags().StringVar(&request.Tier, "tier", "", "only of this tier: foundations, working, advanced or frontier-N")
	next.Flags().StringVar(&request.Language, "language", "", "python, go, typescript, java or kotlin; the default is that of your last drill")
	next.Flags().StringVar(&request.Drill, "drill", "", "only from the family with this `id` (see list)")
	next.Flags().StringVar(&request.Policy, "policy", "", policyHelp)
	keepIfGiven(next, "seed", next.Flags().Uint64("seed", 0, "draw the drill from this seed"), &request.Seed)

	submit := a.drillCommand("submit", "Commit your answer, to be graded", (*coach.Coach).Submit)
	confidence := submit.Flags().Int("confidence", 0, "1 (guessing) to 5 (certain); the default is the file's confidence line")
	keepIfGiven(submit, "confidence", confidence, &request.Confidence)

	reveal := a.drillCommand("reveal", "Give up, and see the answer and the walkthrough", (*coach.Coach).Reveal)
	reveal.Flags().BoolVar(&request.Yes, "yes", false, "confirm that this ends the drill")

	explain := a.drillCommand("explain", "After a pass, predict what a change breaks, say why it works, and see the feedback", (*coach.Coach).Explain)
	explain.Flags().StringVar(&request.Text, "text", "", "your explanation; the default is a why: comment written since the pass")
	explain.Flags().BoolVar(&request.Skip, "skip", false, "go to the feedback without one")
	explain.Flags().StringVar(&request.Predict, "predict", "", "what the changed line breaks first: the `number` of a choice")
	keepIfGiven(explain, "score", explain.Flags().Int("score", 0, "after the feedback, rate your explanation from 0 to 4"), &request.Score)

	hint := a.drillCommand("hint", "Open the next hint; each needs a new attempt", (*coach.Coach).Hint)
	hint.Flags().BoolVar(&request.Yes, "yes", false, "confirm that this relabels an unaided attempt")

	mark := a.drillCommand("mark", "Mark a line as faulty, or say that none is", (*coach.Coach).Mark)
	mark.Flags().IntVar(&request.Line, "line", 0, "the line of FILE")
	mark.Flags().StringVar(&request.Text, "text", "", "what is wrong there")
	mark.Flags().BoolVar(&request.Remove, "remove", false, "take the line's mark away")
	mark.Flags().BoolVar(&request.None, "none", false, "say that nothing should change")

	score := a.drillCommand("score", "Score your committed answer to a judge drill", (*coach.Coach).Score)
	score.Flags().StringVar(&request.Met, "met", "", "yes or no for the next criterion, or for several, as in yes,no,yes")
	score.Flags().IntVar(&request.Criterion, "criterion", 0, "start at this criterion; the default is the first without a score")

	replay := a.drillCommand("replay", "Step through the schedule that breaks a concurrent program", (*coach.Coach).Replay)
	replay.Flags().StringVar(&request.Schedule, "schedule", "", "replay this schedule instead")

	return []*cobra.Command{
		a.openCommand(), a.watchCommand(), next, a.ownCommand(),
		a.drillCommand("resume", "Go back to an open drill", (*coach.Coach).Resume),
		a.drillCommand("check", "Run the public examples; never commits", (*coach.Coach).Check),
		mark, submit, hint, replay, explain, score, a.stepCommand(),
		a.drillCommand("feedback", "Show a finished drill's feedback again", (*coach.Coach).Feedback),
		reveal,
		a.drillCommand("skip", "Close the drill as incomplete, revealing nothing", (*coach.Coach).Skip),
		a.drillCommand("reset", "Put the starter back; a copy of your text is kept", (*coach.Coach).Reset),
		a.drillCommand("restore", "Put a trace or locate drill's code back, keeping your answers", (*coach.Coach).Restore),
	}
}

func (a *app) stepCommand() *cobra.Command {
	step := simpleCommand(a, "step [FILE]", "Step through a finished drill's real run", &a.request.File, (*coach.Coach).Step, func(run *coach.Recording) string {
		return paragraphs(run.Call, run.Message, fmt.Sprintf("Next: %s step --at %d | step --at %d", programName(), min(run.At+1, len(run.Steps)), max(run.At-1, 1)))
	})
	step.Flags().IntVar(&a.request.At, "at", 0, "the step to show; the default is where your first commit first went wrong")
	return step
}
