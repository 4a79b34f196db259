package main

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/etude-lsp/etude-lsp/coach"
)

type courseMethod func(*coach.Coach, context.Context, coach.Request) (coach.CourseResult, error)

func (a *app) courseStep(parent *cobra.Command, name, short string, method courseMethod) *cobra.Command {
	step := &cobra.Command{
		Use: name + " [FILE]", Short: short, Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if a.request.File, err = firstPath(args); err != nil {
				return err
			}
			if a.request.Answers != "" {
				if a.request.Answers, err = filepath.Abs(a.request.Answers); err != nil {
					return err
				}
			}
			if name == "check" {
				a.announceSteps()
			}
			a.request.Action = name
			result, err := method(a.coach, command.Context(), a.request)
			if err != nil {
				return err
			}
			news := result.Told()
			a.failIf(news.Failed || news.Refused, exitRefused)
			return a.print(result, func() string { return paragraphs(news.Text, news.Message) })
		},
	}
	parent.AddCommand(step)
	return step
}

func (a *app) courseCommand() *cobra.Command {
	request := &a.request
	course := commandGroup("course", "Work through a bootcamp's exercise file without spoilers, and review it")
	course.Long = course.Short + ".\n\nFILE is the course's NAME_instructions.md or NAME_answers.py. Without it, a step means the course in this folder."

	a.courseStep(course, "plan", "List the sections and their folds", (*coach.Coach).CoursePlan)
	start := a.courseStep(course, "start", "Start or resume, with a fresh kernel", (*coach.Coach).CourseStart)
	next := a.courseStep(course, "next", "Go on to the next section, and add its code to the answers file", (*coach.Coach).CourseNext)
	show := a.courseStep(course, "show", "Read a section again, or read ahead", (*coach.Coach).CourseShow)

	fold := a.courseStep(course, "fold", "Open a fold, after an attempt", (*coach.Coach).CourseFold)
	fold.Flags().IntVar(&request.Fold, "fold", 0, "the fold's number (default: the first that is closed)")
	fold.Flags().StringVar(&request.Text, "text", "", "your answer in words, which is added to the answers file")

	run := a.courseStep(course, "run", "Run the section's cells", (*coach.Coach).CourseRun)
	run.Flags().IntVar(&request.Cell, "cell", 0, "only this cell of the answers file")
	run.Flags().IntVar(&request.Line, "line", 0, "only the cell at this line of the answers file")
	run.Flags().BoolVar(&request.Above, "above", false, "the cells above it first")
	run.Flags().BoolVar(&request.All, "all", false, "every cell")
	a.courseStep(course, "interrupt", "Interrupt the running cell", (*coach.Coach).CourseInterrupt)

	kernel := commandGroup("kernel", "Start, stop or look at the folder's Jupyter kernel")
	course.AddCommand(kernel)
	startKernel := a.courseStep(kernel, "start", "Start it, unless it is running", (*coach.Coach).CourseKernel)
	restartKernel := a.courseStep(kernel, "restart", "Replace it with a fresh one", (*coach.Coach).CourseKernel)
	a.courseStep(kernel, "stop", "Stop it", (*coach.Coach).CourseKernel)
	a.courseStep(kernel, "status", "Say whether it is running", (*coach.Coach).CourseKernel)
	a.courseStep(kernel, "interrupt", "Interrupt the running cell", (*coach.Coach).CourseKernel)

	note := a.courseStep(course, "note", "File a note in WALKTHROUGH_REVIEW.md", (*coach.Coach).CourseNote)
	note.Flags().StringVar(&request.Kind, "kind", "", "works, bug, ambiguous, missing-context or suggestion")
	note.Flags().StringVar(&request.Text, "text", "", "what happened")
	note.Flags().StringVar(&request.Fix, "fix", "", "a suggested fix")
	note.Flags().IntVar(&request.Line, "line", 0, "the line of FILE that it is about")
	finish := a.courseStep(course, "finish", "Put a summary on top of the review, and stop the kernel", (*coach.Coach).CourseFinish)
	finish.Flags().StringVar(&request.Text, "text", "", "your overall experience")

	check := a.courseStep(course, "check", "For authors: run it as a first-time student would, and file what breaks", (*coach.Coach).CourseCheck)
	check.Flags().StringVar(&request.Answers, "answers", "", "a Python file whose definitions stand in for the stubs")

	for _, step := range []*cobra.Command{next, show, fold, run, note} {
		step.Flags().IntVar(&request.Section, "section", 0, "a section's number in the plan")
	}
	for _, step := range []*cobra.Command{start, run, startKernel, restartKernel, check} {
		step.Flags().BoolVar(&request.Yes, "yes", false, "trust the course's folder, and let its code run")
	}
	for _, step := range []*cobra.Command{run, check} {
		step.Flags().Float64Var(&request.Timeout, "timeout", 0, "each cell's deadline in seconds (default 120)")
	}
	return course
}
