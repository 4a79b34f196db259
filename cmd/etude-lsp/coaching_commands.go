package main

import (
	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

const policyHelp = "coached, standard_unaided, strict_unaided or conventional_ai"

func (a *app) coachingCommands() []*cobra.Command {
	request := &a.request

	assess := simpleCommand(a, "assess", "Find your tiers with a few short tasks, or show the result", nil, (*coach.Coach).Assess, func(assessed *coach.Assessed) string {
		if assessed.Result != nil {
			return a.drillText("next", assessed.Result)
		}
		return assessed.Message
	})
	assess.Flags().BoolVar(&request.Full, "full", false, "ten modules instead of five")
	assess.Flags().BoolVar(&request.Skip, "skip", false, "do without it, or stop part way")

	profile := simpleCommand(a, "profile", "Show or set your goal, field and known languages", nil, (*coach.Coach).Profile, func(profile *coach.Profile) string {
		return paragraphs(profile.Message, "All are optional. Set them with --goal, --field and --languages, or in "+a.shortPath(profile.File)+".")
	})
	keepIfGiven(profile, "goal", profile.Flags().String("goal", "", "what you want to get better at"), &request.Goal)
	keepIfGiven(profile, "field", profile.Flags().String("field", "", "what kind of software you work on"), &request.Field)
	keepIfGiven(profile, "languages", profile.Flags().String("languages", "", "those that you know, best first, as in go,python"), &request.Languages)

	lesson := simpleCommand(a, "lesson [MODULE]", "Read a module's lesson", nil, (*coach.Coach).Lesson, func(lesson *coach.Lesson) string { return lesson.Text })
	lesson.Args = cobra.MaximumNArgs(1)
	lesson.PreRun = func(_ *cobra.Command, args []string) { request.Module = append(args, request.Module)[0] }
	lesson.Flags().StringVar(&request.Module, "module", "", "the default is that of your current drill")
	lesson.Flags().StringVar(&request.Tier, "tier", "", "fade the worked example, as for this tier")
	lesson.Flags().StringVar(&request.Language, "language", "", "of the worked example; the default is the one that you are practising")

	teach := a.drillCommand("teach", "Write a teach-back, which the advanced tier needs", (*coach.Coach).Teach)
	teach.Flags().StringVar(&request.Module, "module", "", "the default is one that needs it, or else that of your current drill")

	declare := a.drillCommand("declare", "Set a drill's policy, or say that you used AI", (*coach.Coach).Declare)
	declare.Flags().StringVar(&request.Policy, "policy", "", policyHelp)

	reflect := simpleCommand(a, "reflect", "Note how practice feels; it steers nothing", nil, (*coach.Coach).Reflect, func(reflection *coach.Reflection) string { return reflection.Message })
	reflect.Flags().StringVar(&request.Ratings, "ratings", "", "one from 1 to 5 for each statement, as in 4,3,2")

	return []*cobra.Command{
		assess, profile, lesson,
		a.drillCommand("transfer", "Try a finished drill's idea in a new form, unaided", (*coach.Coach).Transfer),
		teach, declare,
		simpleCommand(a, "decline", "Turn down an offer, and any other in this sitting", nil, (*coach.Coach).Decline, func(notice *coach.Notice) string { return notice.Message }),
		reflect,
	}
}
