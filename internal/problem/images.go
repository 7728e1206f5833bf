package problem

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/markdown"
	"github.com/judge/judge/internal/util/text"
)

const largestImage = 16 << 20

var imageTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
	".svg": "image/svg+xml",
}

// ImageType returns the media type that a file's name stands for, or "" if a statement cannot show such a file.
func ImageType(name string) string { return imageTypes[strings.ToLower(path.Ext(name))] }

// Image is a file of the course that a statement shows.
type Image struct {
	// Place is where the statement says that it is.
	Place string
	Data  Data
}

// Images returns the images of the statement and its translations, and a warning for each that cannot be shown.
// That is no fault of the spec, since no verdict depends on an image.
func (p *Problem) Images() (images []Image, warnings []string) {
	var places []string
	for _, words := range p.Vocabularies() {
		for _, place := range markdown.Images(words.Statement) {
			if !slices.Contains(places, place) && !markdown.IsInline(place) {
				places = append(places, place)
			}
		}
	}
	for _, place := range places {
		data, fault := p.findImage(place)
		if fault == "" {
			images = append(images, Image{place, data})
			continue
		}
		warnings = append(warnings,
			fmt.Sprintf("%s: the statement cannot show the image %s: %s", p.ID, text.Clip(place, 200), fault))
	}
	return images, warnings
}

// findImage looks from the top of the course, as for every other path, and then beside the spec.
func (p *Problem) findImage(place string) (data Data, fault string) {
	if markdown.IsRemote(place) {
		return data, "pages load nothing from other sites, so it is only linked; copy it into the course"
	}
	if ImageType(place) == "" {
		return data, "it must be a .png, .jpg, .gif, .webp or .svg file"
	}
	// Markdown writes a space in a name as %20.
	unescaped, err := url.PathUnescape(place)
	if err != nil {
		unescaped = place
	}
	for _, name := range []string{path.Clean(unescaped), path.Join(p.Course.specDir, unescaped)} {
		info, err := fs.Stat(p.Course.FS, name)
		if err != nil || !isFilePath(name) || !info.Mode().IsRegular() {
			continue
		}
		if info.Size() > largestImage {
			return data, "it is larger than the limit of " + text.Size(largestImage)
		}
		return Data{course: p.Course, name: name, Size: info.Size()}, ""
	}
	return data, "the course has no such file"
}
