package strategy_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

func TestHasMarker(t *testing.T) {
	for _, test := range []struct {
		trailing, marker string
		want             bool
	}{
		{". Prose <!-- other --> %% include %%", "include", true},
		{" include", "include", false},
		{" <!-- do not include -->", "include", false},
		{" %%includes%%", "include", false},
		{" <!--überspringen-->", "überspringen", true},
		{" so {{skip}}", "{{skip}}", true},
		{" @api", "@api", true},
		{" %%%%", "", false},
	} {
		in := strategy.Input{Link: parser.Link{Trailing: test.trailing}}
		fixture.Equal(t, test.marker+" in "+test.trailing, in.HasMarker(test.marker), test.want)
	}
}

func TestDefaultChain(t *testing.T) {
	section, note := validator.Target{AnchorType: validator.AnchorHeader}, validator.Target{Path: "a.md"}
	forced := strategy.Extract("Force marker overrides defaults")
	forced.Priority = 1
	for _, test := range []struct {
		in   strategy.Input
		want strategy.Decision
	}{
		{
			strategy.Input{Link: parser.Link{Trailing: "%%extract-link%% %%stop-extract%%"}},
			strategy.Skip("Stop marker prevents extraction"),
		},
		{strategy.Input{Link: parser.Link{Trailing: "%%extract-link%%"}, Target: section}, forced},
		{strategy.Input{Target: section, FullFiles: true}, strategy.Extract("Section links eligible by default")},
		{
			strategy.Input{Link: parser.Link{Kind: parser.LinkWiki, Embed: true}, Target: note},
			strategy.Extract("Embeds eligible by default"),
		},
		{
			strategy.Input{
				Link:   parser.Link{Kind: parser.LinkMarkdown, Embed: true, Path: "a.md"},
				Target: note,
				Flavor: parser.GitHub,
			},
			strategy.Decision{},
		},
		{strategy.Input{Target: note, FullFiles: true}, strategy.Extract("CLI flag --full-files forces extraction")},
		{
			strategy.Input{
				Link: parser.Link{Kind: parser.LinkWiki, Embed: true}, Target: validator.Target{Path: "a.txt"},
			},
			strategy.Decision{},
		},
	} {
		got, err := strategy.Default().Decide(t.Context(), test.in)
		fixture.NoError(t, err)
		fixture.Equal(t, "decision", got, test.want)
	}
}

func TestChainStopsAtAnError(t *testing.T) {
	failure := errors.New("no")
	failing := strategy.Func(func(context.Context, strategy.Input) (strategy.Decision, error) {
		return strategy.Decision{}, failure
	})
	_, err := strategy.Chain(failing, strategy.FullFiles()).Decide(t.Context(), strategy.Input{FullFiles: true})
	fixture.Equal(t, "failed", errors.Is(err, failure), true)
}

func ExampleMarker() {
	skip := strategy.Marker(strategy.Skip("Marked to be left out"), "{{skip}}")

	doc, err := parser.ParseString("See [the terms](terms.md#fees). {{skip}}", parser.Mixed)
	if err != nil {
		log.Fatal(err)
	}
	decision, err := strategy.Chain(skip, strategy.Default()).Decide(context.Background(),
		strategy.Input{Link: doc.Links()[0]})
	fmt.Println(decision.Reason, err)
	// Output: Marked to be left out <nil>
}
