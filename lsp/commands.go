package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/etude-lsp/etude-lsp/coach"
	"github.com/etude-lsp/etude-lsp/lsp/internal/wire"
)

const commandPrefix = "etude."

type command func(*coach.Coach, context.Context, coach.Request) (any, error)

func offer[T any](method func(*coach.Coach, context.Context, coach.Request) (T, error)) command {
	return func(teacher *coach.Coach, ctx context.Context, request coach.Request) (any, error) {
		return method(teacher, ctx, request)
	}
}

var commands = map[string]command{
	"etude.init":      offer((*coach.Coach).Init),
	"etude.trust":     offer((*coach.Coach).Trust),
	"etude.doctor":    offer((*coach.Coach).Doctor),
	"etude.next":      offer((*coach.Coach).Next),
	"etude.own":       offer((*coach.Coach).Own),
	"etude.import":    offer((*coach.Coach).Import),
	"etude.resume":    offer((*coach.Coach).Resume),
	"etude.check":     offer((*coach.Coach).Check),
	"etude.submit":    offer((*coach.Coach).Submit),
	"etude.hint":      offer((*coach.Coach).Hint),
	"etude.reveal":    offer((*coach.Coach).Reveal),
	"etude.explain":   offer((*coach.Coach).Explain),
	"etude.mark":      offer((*coach.Coach).Mark),
	"etude.score":     offer((*coach.Coach).Score),
	"etude.replay":    offer((*coach.Coach).Replay),
	"etude.feedback":  offer((*coach.Coach).Feedback),
	"etude.skip":      offer((*coach.Coach).Skip),
	"etude.reset":     offer((*coach.Coach).Reset),
	"etude.restore":   offer((*coach.Coach).Restore),
	"etude.assess":    offer((*coach.Coach).Assess),
	"etude.profile":   offer((*coach.Coach).Profile),
	"etude.lesson":    offer((*coach.Coach).Lesson),
	"etude.transfer":  offer((*coach.Coach).Transfer),
	"etude.teach":     offer((*coach.Coach).Teach),
	"etude.declare":   offer((*coach.Coach).Declare),
	"etude.decline":   offer((*coach.Coach).Decline),
	"etude.reflect":   offer((*coach.Coach).Reflect),
	"etude.roadmap":   offer((*coach.Coach).Roadmap),
	"etude.ready":     offer((*coach.Coach).Ready),
	"etude.stuck":     offer((*coach.Coach).Stuck),
	"etude.pair":      offer((*coach.Coach).Pair),
	"etude.focus":     offer((*coach.Coach).Focus),
	"etude.gate":      offer((*coach.Coach).Gate),
	"etude.teachback": offer((*coach.Coach).TeachBack),
	"etude.note":      offer((*coach.Coach).Note),
	"etude.wrap":      offer((*coach.Coach).Wrap),
	"etude.step":      offer((*coach.Coach).Step),
	"etude.today":     offer((*coach.Coach).Today),
	"etude.report":    offer((*coach.Coach).Report),
	"etude.status":    offer((*coach.Coach).Status),
	"etude.due":       offer((*coach.Coach).Due),
	"etude.list":      offer((*coach.Coach).List),
}

func (s *server) decodeArguments(arguments []protocol.LSPAny) (coach.Request, error) {
	given := struct {
		coach.Request
		URI string `json:"uri"`
	}{Request: s.request("")}
	if len(arguments) > 1 {
		return given.Request, errors.New("a command takes at most one argument, an object")
	}
	// Lua cannot tell an empty object from an empty array.
	if len(arguments) == 1 && string(arguments[0]) != "[]" {
		decoder := json.NewDecoder(bytes.NewReader(arguments[0]))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&given); err != nil {
			return given.Request, fmt.Errorf("the command's argument: %w", err)
		}
	}
	path := pathOf(given.URI)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		given.Folder = path
	} else {
		given.File = path
	}
	return given.Request, nil
}

func (s *server) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	run, known := commands[params.Command]
	if !known {
		return nil, invalidParams(fmt.Errorf("there is no command %q", params.Command))
	}
	request, err := s.decodeArguments(params.Arguments)
	if err != nil {
		return nil, invalidParams(err)
	}
	wire.Release(ctx) // only now, so that the buffers are those that the command was given for
	name := strings.TrimPrefix(params.Command, commandPrefix)
	ctx, finish := s.startProgress(ctx, params.WorkDoneToken, "Working on "+name)
	defer finish()
	request.Progress = func(step string) { reportStep(ctx, s.inert(step)) }
	result, err := run(s.coach, ctx, request)
	if errors.Is(err, context.Canceled) {
		return nil, err
	}
	if err != nil {
		s.tell(protocol.MessageTypeError, err.Error()) // Helix only logs an error reply
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	s.present(name, request, result)
	return plainJSON(result)
}
