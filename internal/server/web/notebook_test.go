package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestANotebookIsTakenWithItsPicturesAndShownAsCode(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	picture := strings.Repeat("A", 3<<20)
	notebook := `{"cells": [{"cell_type": "code", "source": "its_own_name", "outputs": ["` + picture + `"]}]}`
	taken := c.submit("practised", "file:a.ipynb", notebook)
	s.want(taken, http.StatusAccepted, `"id":1`)
	page := c.get("/submissions/1")
	s.want(page, http.StatusOK, "its_own_name", "# Cell 1")
	if strings.Contains(page.Body.String(), "AAAAAAAAAAAAAAAA") {
		t.Error("the page has the notebook's outputs")
	}
}
