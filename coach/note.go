package coach

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/grade"
	"github.com/etude-lsp/etude-lsp/coach/internal/journal"
	"github.com/etude-lsp/etude-lsp/coach/internal/progress"
	"github.com/etude-lsp/etude-lsp/coach/internal/route"
	"github.com/etude-lsp/etude-lsp/coach/internal/wiki"
)

const (
	wikiFolder        = "wiki"
	maxNoteCharacters = 1500
)

// A WikiNote is what the learner has written on a concept's page.
type WikiNote struct {
	Concept string `json:"concept"`
	File    string `json:"file"`
	Text    string `json:"text"`
}

// Note opens the wiki's page on request.Concept, or else on that of the finished drill at hand. It only ever adds links to a page.
func (c *Coach) Note(_ context.Context, request Request) (*Turn, error) {
	g, err := c.enterToWork(request)
	if err != nil {
		return nil, err
	}
	concept, at := pageName(request.Concept), g.drillAtHand()
	switch {
	case concept != "":
	case request.Concept != "":
		return nil, errors.New("a concept's name needs a letter or a digit")
	case at == nil || !at.Unsealed() || len(at.Closing.Concepts) == 0:
		return refusedTurn("Name the concept, or finish a drill first: until its feedback, a drill's concept is sealed."), nil
	default:
		concept = pageName(at.Closing.Concepts[0])
	}
	links := g.linksOn(concept)
	written, err := g.readPage(wikiFolder, concept+".md")
	if err == nil {
		err = g.writePage(written, wiki.WithLinks(cmp.Or(written.text(), wiki.Start(concept)), links))
	}
	message := "What you write on " + concept + " shows after later drills on it."
	if len(links) == 1 {
		message = "No drill that you have finished has the concept " + concept + ". The page is yours all the same; a drill's feedback names its concepts."
	}
	return &Turn{Message: message, Page: written.path}, err
}

func pageName(concept string) string {
	letters := []rune(strings.Trim(slugGapPattern.ReplaceAllString(strings.ToLower(strings.TrimSuffix(concept, ".md")), "-"), "-"))
	return string(letters[:min(len(letters), 60)])
}

func (g *gym) linksOn(concept string) (links []wiki.Link) {
	document := func(language, module string) {
		links = append(links, wiki.Link{Section: "Documentation", Title: "The official documentation (" + language + ")", Target: wiki.Documentation(language, module, concept)})
	}
	for _, story := range g.history.Drills {
		if story.Unsealed() && slices.ContainsFunc(story.Closing.Concepts, func(name string) bool { return pageName(name) == concept }) {
			document(story.Issued.Language, story.Issued.Module)
			links = append(links, wiki.DrillLink(story.Issued.Title+", "+string(story.Day()), path.Join(story.Issued.Folder, feedbackName)))
		}
	}
	if links == nil {
		document(g.languageInUse(), "")
	}
	return links
}

// wikiNotes are part of the feedback, since they would name an open drill's concept.
func (s *sitting) wikiNotes() (notes []WikiNote) {
	for _, concept := range s.instance.Concepts {
		if written, err := s.readPage(wikiFolder, pageName(concept)+".md"); err == nil && wiki.Written(written.text()) != "" {
			notes = append(notes, WikiNote{concept, written.path, grade.Shorten(wiki.Written(written.text()), maxNoteCharacters)})
		}
	}
	return notes
}

func notesText(notes []WikiNote) (parts []string) {
	for _, note := range notes {
		parts = append(parts, "## From your wiki: "+codeSpan(wikiFolder+"/"+pageName(note.Concept)+".md"), indented(note.Text))
	}
	return parts
}

// noteOffer follows a mistake that has become a pattern, once for each concept. It may be nil.
func (s *sitting) noteOffer(history *progress.History) *journal.Event {
	if len(s.instance.Concepts) == 0 || !slices.ContainsFunc(history.Patterns(), func(pattern *progress.Pattern) bool { return pattern.Last.ID() == s.story.ID() }) {
		return nil
	}
	concepts := s.instance.Concepts[:1]
	written, _ := s.readPage(wikiFolder, pageName(concepts[0])+".md")
	if written.exists || slices.ContainsFunc(history.Offers, func(offer progress.Sat) bool { return slices.Equal(offer.Concepts, concepts) }) {
		return nil
	}
	return &journal.Event{Offer: route.OfferNote, Concepts: concepts}
}
