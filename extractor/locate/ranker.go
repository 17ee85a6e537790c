package locate

import (
	"context"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/render"
)

// Ranker returns a [render.Ranker] that ranks parts of texts for a question, as [Offline] does.
func Ranker(query string) render.Ranker { return Question{Query: query} }

// Question is the [Ranker] for a question that has further words. The fields are those of a [Request].
type Question struct {
	Query string
	Also  string
}

// Rank implements [render.Ranker].
func (q Question) Rank(ctx context.Context, in render.RankInput) ([]render.RankedPart, error) {
	request := Request{Query: q.Query, Also: q.Also, MaxChars: in.MaxChars}
	// Texts may share a path, and files may not. So each path starts with the index of its text.
	for i, text := range in.Texts {
		request.Files = append(request.Files, File{Path: strconv.Itoa(i) + "/" + text.Path, Text: text.Text})
	}
	result, err := search{read: readAfresh, passageOverhead: in.PartChars}.run(ctx, request)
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
