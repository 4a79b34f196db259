package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

type diaryMethod func(*coach.Coach, context.Context, coach.Request, coach.DiaryRequest) (*coach.DiaryResult, error)

func (a *app) progressCommand() *cobra.Command {
	args := &coach.DiaryRequest{}

	start := a.diaryCommand("init", "Start an empty diary", args, (*coach.Coach).DiaryInit)
	start.Flags().BoolVar(&args.Force, "force", false, "replace the --state file, and keep a copy of it")

	review := a.diaryCommand("review", "Grade your unaided recall of a concept", args, (*coach.Coach).DiaryReview)
	review.Flags().StringVar(&args.Review.Concept, "concept-id", "", "the concept's `id`")
	review.Flags().StringVar((*string)(&args.Review.Recall), "recall", "", "again, hard, good or easy")
	review.Flags().IntVar(&args.Review.Confidence, "confidence", 0, "1 (guessing) to 5 (certain), before any feedback")
	keepIfGiven(review, "on", review.Flags().String("on", "", "the `day` of the review; the default is today"), &args.Day)
	requireFlags(review, "concept-id", "recall", "confidence")

	due := a.diaryCommand("due", "List the concepts that are due", args, (*coach.Coach).DiaryDue)
	keepIfGiven(due, "on", due.Flags().String("on", "", "list what is due by this `day`; the default is today"), &args.Day)

	bring := &cobra.Command{
		Use: "import FILE", Short: "Copy a kata diary into the journal; what is there already is not counted again", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, files []string) error {
			args.State = files[0]
			return a.runDiary(command, args, (*coach.Coach).DiaryImport)
		},
	}

	progress := commandGroup("progress", "Log practice done elsewhere, in the journal or in a kata diary")
	progress.AddCommand(start, a.recordCommand(args), review, due,
		a.diaryCommand("status", "Sum up the logged sessions", args, (*coach.Coach).DiaryStatus), bring)
	return progress
}

func (a *app) recordCommand(args *coach.DiaryRequest) *cobra.Command {
	record := a.diaryCommand("record", "Log a session, and schedule its concept", args, (*coach.Coach).DiaryRecord)
	flags, session := record.Flags(), &args.Session
	flags.SortFlags = false
	flags.StringVar(&session.Topic, "topic", "", "what the session was about")
	flags.StringVar(&session.Exercise, "exercise", "", "what the task was")
	flags.StringVar(&session.Mode, "mode", "", "the kind of task, such as debug")
	flags.StringVar(&session.Capability, "capability", "",
		"ai_code_review, algorithms_data, code_reading, debugging_diagnosis, decomposition_modeling or invariants_failures")
	flags.StringVar(&session.FirstAnswer, "initial-result", "", "the first answer: correct, partial or incorrect")
	flags.IntVar(&session.Confidence, "confidence", 0, "1 (guessing) to 5 (certain), before any feedback")
	flags.StringVar(&session.Outcome, "outcome", "", "independent, lightly_assisted, heavily_assisted, walked_through or incomplete")
	session.Hints = flags.Int("hints", 0, "the highest hint level, 0 to 6")
	session.ExplainBack = flags.Int("explain-back", 0, "the explanation's score, 0 to 4")
	flags.IntVar(&session.Minutes, "minutes", 0, "how long it took")
	requireFlags(record, "topic", "exercise", "mode", "capability", "initial-result", "confidence", "outcome", "hints", "explain-back", "minutes")

	keepIfGiven(record, "date", flags.String("date", "", "the `day` of the session; the default is today"), &args.Day)
	flags.StringVar(&session.Concept, "concept-id", "", "the concept's `id`; the default is made from the topic")
	flags.StringVar(&session.Phase, "phase", "practice", "baseline, practice, retention_7d, retention_21d or final")
	flags.StringVar(&session.Policy, "assistance", "coached", "coached, standard_unaided, strict_unaided or conventional_ai")
	keepIfGiven(record, "transfer", flags.Int("transfer", 0, "the transfer task's score, 0 to 4, if there was one"), &session.Transfer)
	flags.StringVar(&session.TransferPolicy, "transfer-policy", "standard_unaided", "standard_unaided or strict_unaided")
	flags.StringVar(&session.Evaluator, "evaluator", "coach", "who scored it: only coach")
	flags.StringVar(&session.EvaluatorContext, "evaluator-context", "coaching", "where it was scored: only coaching")
	flags.StringVar(&session.Package, "package-id", "", "the `id` of the task's package")
	flags.StringVar(&session.Deviations, "policy-deviations", "", "how the assistance policy was broken, if it was")
	flags.StringVar(&session.Notes, "notes", "", "anything else, but no solution")
	return record
}

func (a *app) diaryCommand(name, short string, args *coach.DiaryRequest, method diaryMethod) *cobra.Command {
	command := &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// An unset shell variable must not send a record to the journal.
			if command.Flags().Changed("state") && args.State == "" {
				return errors.New("--state is empty; name a file, or leave the flag out to use the journal")
			}
			return a.runDiary(command, args, method)
		},
	}
	command.Flags().StringVar(&args.State, "state", "", "a kata diary's `file`; the default is the workspace's journal")
	return command
}

func (a *app) runDiary(command *cobra.Command, args *coach.DiaryRequest, method diaryMethod) error {
	result, err := method(a.coach, command.Context(), a.request, *args)
	if err != nil {
		return err
	}
	return a.print(result, func() string { return result.Text })
}
