package locate

import (
	"context"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/render"
)

// Ranker returns one for render.Request that ranks as [Offline] does, by a question.
func Ranker(query string) render.Ranker { return question(query) }

type question string

func (q question) Rank(ctx context.Context, in render.RankInput) ([]render.RankedPart, error) {
	request := Request{Query: string(q), MaxChars: in.MaxChars}
	for i, text := range in.Texts { // Paths must differ.
		request.Files = append(request.Files, File{Path: strconv.Itoa(i) + "/" + text.Path, Text: text.Text})
	}
	result, err := search(ctx, request, in.PartChars)
	if err != nil {
		return nil, err
	}
	parts := make([]render.RankedPart, len(result.Spans))
	for i, passage := range result.Spans {
		number, _, _ := strings.Cut(passage.Path, "/")
		parts[i] = render.RankedPart{Span: passage.Span, Score: passage.Score}
		parts[i].Index, _ = strconv.Atoi(number)
	}
	return parts, nil
}
