package coach

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/etude-lsp/etude-lsp/coach/internal/drill"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
)

// This benchmark takes its own samples, so run it once: make bench. docs/performance.md has the method.

func BenchmarkJournal(b *testing.B) {
	program := filepath.Join(b.TempDir(), "etude-lsp")
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, "../cmd/etude-lsp").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for _, count := range []int{0, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.Setenv("XDG_CONFIG_HOME", b.TempDir())
			b.Setenv("HOME", b.TempDir())
			teacher, err := New(Options{})
			succeed(b, err)
			defer teacher.Close()
			request := Request{Folder: b.TempDir()}
			_, err = teacher.Init(b.Context(), request)
			succeed(b, err)
			succeed(b, os.WriteFile(filepath.Join(request.Folder, ".etude", "journal.jsonl"), yearsOfPractice(b, count), 0o600))

			sample(b, "cold-status", syscall.RUSAGE_CHILDREN, func() error {
				command := exec.CommandContext(b.Context(), program, "status")
				command.Dir = request.Folder
				return command.Run()
			})
			sample(b, "warm-status", syscall.RUSAGE_SELF, func() error {
				_, err := teacher.Status(b.Context(), request)
				return err
			})
			sample(b, "append", syscall.RUSAGE_SELF, func() error {
				g, err := teacher.enter(request)
				if err == nil {
					_, err = g.record(func(*progress.History) *journal.Event { return &journal.Event{Type: journal.Worked} })
				}
				return err
			})
		})
	}
}

func succeed(b testing.TB, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// sample reports the median time by the clock, and by the processor, which a busy machine moves less.
func sample(b *testing.B, name string, whose int, work func() error) {
	b.Run(name, func(b *testing.B) {
		used := func() time.Duration {
			var usage syscall.Rusage
			succeed(b, syscall.Getrusage(whose, &usage))
			return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
		const warmUps, samples = 2, 11
		var clock, processor []time.Duration
		runtime.GC()
		for range warmUps + samples {
			began, before := time.Now(), used()
			succeed(b, work())
			clock, processor = append(clock, time.Since(began)), append(processor, used()-before)
		}
		for unit, times := range map[string][]time.Duration{"ms": clock, "cpu-ms": processor} {
			b.ReportMetric(slices.Sorted(slices.Values(times[warmUps:]))[samples/2].Seconds()*1000, unit)
		}
		b.ReportMetric(0, "ns/op")
	})
}

// yearsOfPractice returns a journal of three drills a day, which ends before today.
func yearsOfPractice(b *testing.B, count int) []byte {
	dice, clock := rand.New(rand.NewPCG(1, 2)), time.Now().In(time.FixedZone("", -8*3600)).Truncate(time.Second).AddDate(0, 0, -count/9)
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for drills, written := 0, 0; written < count; drills++ {
		if drills%3 == 0 {
			clock = clock.Add(23 * time.Hour)
		}
		id := fmt.Sprintf("%012x", dice.Uint64()>>16)
		events := likelyDrill(dice)
		for _, event := range events[:min(len(events), count-written)] {
			written, clock = written+1, clock.Add(time.Minute)
			event.Version, event.ID, event.Time, event.Drill = 1, fmt.Sprintf("%08d-%08x", written, dice.Uint32()), clock, id
			succeed(b, encoder.Encode(event))
		}
	}
	return lines.Bytes()
}

// likelyDrill has none of the short events that typing adds, which would make a journal of one length cheaper.
func likelyDrill(dice *rand.Rand) []journal.Event {
	digest := func() string { return fmt.Sprintf("%016x", dice.Uint64()) }
	module, tier := drill.Modules[dice.IntN(len(drill.Modules))], drill.Tiers[dice.IntN(len(drill.Tiers))]
	events := []journal.Event{{
		Type: journal.Issued, Folder: "drills/2027-04-03-the-retry-schedule-" + digest()[:4], Title: "The Retry Schedule",
		Module: module, Tier: tier, Kind: drill.Trace, Language: "python", Instance: digest(), Policy: progress.Coached,
		Purpose: []string{"", "", progress.Review, progress.Retry, progress.Transfer}[dice.IntN(5)], Reason: "An idea that you missed is due again, in a new form.",
	}}
	closing := journal.Event{Type: journal.Explained, Family: module + "-" + tier + "-shop", Variant: "second-name.assigned"}
	for range 1 + dice.IntN(3) {
		closing.Concepts = append(closing.Concepts, fmt.Sprintf("%s-concept-%d", module, dice.IntN(12)))
	}
	if dice.IntN(5) < 2 {
		closing.Misconceptions = []string{fmt.Sprint("mistaken-belief-", dice.IntN(8))}
		events = append(events, journal.Event{Type: journal.Committed, Answer: digest(), Confidence: 1 + dice.IntN(5), Gap: 1})
		if dice.IntN(2) == 0 {
			events = append(events, journal.Event{Type: journal.Hinted, Rung: 1, Marks: []string{digest(), digest()}})
		}
	}
	return append(events, journal.Event{Type: journal.Committed, Answer: digest(), Confidence: 1 + dice.IntN(5), Pass: true}, closing)
}
