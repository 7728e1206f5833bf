package feedbackfile

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"time"
)

// pageName is what the page is called within an archive.
const pageName = "feedback.html"

// FixedDate is the date of the files in an archive. With a fixed one, the same marks give the same archive.
var FixedDate = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

type entry struct{ name, content string }

func writeZip(w io.Writer, page []byte) error { return zipEntries(w, entry{pageName, string(page)}) }

func zipEntries(w io.Writer, entries ...entry) error {
	archive := zip.NewWriter(w)
	for _, e := range entries {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: FixedDate})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, e.content); err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeTar(w io.Writer, page []byte) error {
	archive := tar.NewWriter(w)
	header := &tar.Header{Name: pageName, Mode: 0o644, Size: int64(len(page)), ModTime: FixedDate}
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	if _, err := archive.Write(page); err != nil {
		return err
	}
	return archive.Close()
}

func writeCompressedTar(w io.Writer, page []byte) error {
	compressed := gzip.NewWriter(w)
	if err := writeTar(compressed, page); err != nil {
		return err
	}
	return compressed.Close()
}
