package locate_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
)

// madeUpText repeats a template, with a word in place of each "%". The words
// follow Zipf's law, and those of the benchmark's question are among the commonest.
func madeUpText(template string, size int, chinese bool) string {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := strings.Fields("the of and to is in cache a that entries for with expire it stale when")
	if chinese {
		vocabulary = strings.Fields("的 是 在 缓存 了 条目 和 过期")
	}
	for len(vocabulary) < 30_000 {
		first, letters, length := 'a', 26, 3+random.IntN(7)
		if chinese {
			first, letters, length = '一', 3000, 2
		}
		word := make([]rune, length)
		for i := range word {
			word[i] = first + rune(random.IntN(letters))
		}
		vocabulary = append(vocabulary, string(word))
	}
	zipf := rand.NewZipf(random, 1.1, 2, uint64(len(vocabulary)-1))
	var text strings.Builder
	for text.Len() < size {
		for _, r := range template {
			if r == '%' {
				text.WriteString(vocabulary[zipf.Uint64()])
			} else {
				text.WriteRune(r)
			}
		}
	}
	return text.String()
}

// BenchmarkIndex compares an index's first and later searches of 2,000 notes, 10 MB in all, with Offline.
func BenchmarkIndex(b *testing.B) {
	const notes, noteSize = 2000, 5000
	text := madeUpText("## % %\n\n"+strings.Repeat("The % % % % % % %, % % % % %. ", 5)+"\n\n", notes*noteSize, false)
	request := locate.Request{Query: "When do stale cache entries expire?"}
	for n := range notes {
		note := locate.File{Path: fmt.Sprintf("%d.md", n), Text: text[n*noteSize:][:noteSize]}
		request.Files = append(request.Files, note)
	}
	learnt := new(locate.Index)
	find(b, learnt, request)
	for name, locator := range map[string]func() locate.Locator{
		"offline": locate.Offline,
		"first":   func() locate.Locator { return new(locate.Index) },
		"later":   func() locate.Locator { return learnt },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				find(b, locator(), request)
			}
		})
	}
}

// BenchmarkOffline measures a whole call: parsing, indexing, ranking and
// choosing. Run it with -cpu 1.
func BenchmarkOffline(b *testing.B) {
	const query = "When do stale cache entries expire? 缓存条目何时过期"
	const paragraph = "The % % % % % % %, % % % % %\n% % % % %. A % % % [% %](%.md) % % % % % %.\n\n"
	for _, kind := range []struct{ path, template string }{
		{"prose.md", "## % %\n\n" + strings.Repeat(paragraph, 5)},
		{"code.go", "// % % % % % %.\nfunc %_%(% int) error {\n" +
			"\t% := %.Get%(%, %)\n\tif % != nil {\n\t\treturn %\n\t}\n}\n\n"},
		{"server.log", "2024-05-01T10:00:00Z INFO % % %=% %=1234 % % %\n"},
		{"chinese.md", "%%%%%%，%%%%%%%。%%%%%%%%%。\n\n"},
		{"one-line.txt", "% "},
	} {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMB", kind.path, megabytes), func(b *testing.B) {
				text := madeUpText(kind.template, megabytes*1e6, kind.path == "chinese.md")
				request := locate.Request{Files: oneFile(kind.path, text), Query: query}
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					result, err := locate.Offline().Locate(b.Context(), request)
					if err != nil || len(result.Spans) == 0 {
						b.Fatalf("Locate() = %v, %v", result, err)
					}
				}
			})
		}
	}
}
