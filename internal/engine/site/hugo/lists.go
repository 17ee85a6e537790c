package hugo

import (
	"cmp"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
)

const listPage = "a list that Hugo makes"

func newList(language, casedPath string) *page {
	key := pageKey{language, keyPath(casedPath)}
	return &page{pageKey: key, kind: branchBundle, casedPath: casedPath, folder: casedPath}
}

// addLists adds and returns the pages that need no file: the home page, one for each
// folder at the top, and one for each taxonomy.
func (r *rules) addLists(pages []*page) (lists []*page) {
	add := func(language, name string) {
		if r.byKey[pageKey{language, keyPath("/" + name)}] == nil {
			list := newList(language, "/"+name)
			r.byKey[list.pageKey] = list
			lists = append(lists, list)
		}
	}
	for _, p := range pages {
		if !p.ignored {
			add(p.language, p.section())
		}
	}
	for _, language := range r.languages {
		add(language, "")
		for _, taxonomy := range r.taxonomies(language) {
			add(language, taxonomy)
		}
	}
	return lists
}

// publishLists adds the URLs of the lists that have no file, and of the taxonomies' terms.
func (r *rules) publishLists(table *site.Table, lists []*page) {
	for _, list := range lists {
		if list.published = r.isPublished(list); list.published {
			table.AddGenerated(listPage, r.url(list))
			r.publishOutputs(table, list, r.url(list))
		}
	}
	const made = "a file that Hugo makes"
	table.AddGenerated(made, "/", "/sitemap.xml", "/robots.txt", "/llms.txt", "/index.json")
	if len(r.languages) > 1 && !r.isMultihost {
		table.AddGenerated("a redirect to the home page", site.Folder(r.languages[0]))
	}
	for _, language := range r.languages {
		if !r.builds(language) {
			continue
		}
		sitemap := cmp.Or(r.setting(language, "sitemap").Get("filename").String(), "sitemap.xml")
		table.AddGenerated(made, "/"+sitemap, path.Join("/", language, sitemap))
		table.AddGenerated(made, "/404.html", r.home(language)+"404.html")
		for _, taxonomy := range r.taxonomies(language) {
			if r.renders(language, "term") {
				table.AddGeneratedBelow(listPage, r.startOfTerms(language, taxonomy))
			}
		}
	}
}

// startOfTerms returns what the URLs of all terms of a taxonomy start with.
func (r *rules) startOfTerms(language, taxonomy string) string {
	term := newList(language, path.Join("/", taxonomy, "term"))
	pattern := strings.ReplaceAll(cmp.Or(r.permalink(term), ":section/:slug"), ":section/", taxonomy+"/")
	fixed, _, _ := strings.Cut(pattern, ":")
	return r.home(language) + strings.TrimLeft(r.urlize(fixed), "/")
}

var usualTaxonomies = []string{"tags", "categories"}

// taxonomies returns the plural name of each, which is also its folder.
func (r *rules) taxonomies(language string) (names []string) {
	setting := cmp.Or(r.config.Get("languages", language, "taxonomies"), r.config.Get("taxonomies"))
	if !setting.Is(data.Map) {
		return usualTaxonomies
	}
	for singular, plural := range setting.Fields() {
		if plural.String() != "" && singular != "_merge" {
			names = append(names, plural.String())
		}
	}
	return names
}

var pagerNumber = memo.Regexp(`/\d+(/|\.html|/index\.html)?$`)

// withoutPager returns the address of the list whose further page an address may be, as in "/posts/page/2/".
func (r *rules) withoutPager(language, address string) (list string, ok bool) {
	name := cmp.Or(r.setting(language, "pagination").Get("path"), r.setting(language, "paginatePath")).String()
	number := pagerNumber().FindString(address)
	list, ok = strings.CutSuffix(strings.TrimSuffix(address, number), cmp.Or(name, "page"))
	return cmp.Or(list, "./"), ok && number != "" && (list == "" || strings.HasSuffix(list, "/"))
}
