package python

import "testing"

func TestDecode(t *testing.T) {
	for _, test := range []struct{ reason, source, want string }{
		{"a code page is Python's to read", "# coding: cp1251\r\n'\xe6'", "# coding: cp1251\n'\xe6'"},
		{"on the second line too", "#!python\n# coding=gbk\n'\xb3\xe6'", "#!python\n# coding=gbk\n'\xb3\xe6'"},
		{"but not after code", "x = 1\n# coding: cp1251\n'\xe9'", "x = 1\n# coding: cp1251\n'é'"},
		{"a file that was converted", "# coding: cp1251\n# vim: fileencoding=cp1251\n'ж'", "#\n#\n'ж'"},
		{"UTF-16", "\xff\xfe#\x00c\x00o\x00d\x00i\x00n\x00g\x00:\x00x\x00\n\x00\x36\x04", "#\nж"},
		{"a false claim of UTF-8", "# coding: utf-8\n'\xe9'", "#\n'é'"},
		{"ISO 2022", "# coding: iso2022_jp\n'\x1b$BCn\x1b(B'", "# coding: iso2022_jp\n'\x1b$BCn\x1b(B'"},
	} {
		if got := string(decode([]byte(test.source))); got != test.want {
			t.Errorf("%s: got %q, want %q", test.reason, got, test.want)
		}
	}
}
