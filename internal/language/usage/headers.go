package usage

import (
	"slices"
	"strings"
	"sync"
)

// allHeaders is the header of C++ that includes the whole library.
const allHeaders = "bits/stdc++.h"

// headerNames returns the headers that courses ban, with the best known names that each declares.
func headerNames() map[string]string {
	return map[string]string{
		"algorithm": `adjacent_find all_of any_of binary_search clamp copy copy_if count count_if equal
			equal_range fill fill_n find find_if find_if_not for_each generate includes inplace_merge is_permutation
			is_sorted lexicographical_compare lower_bound make_heap max max_element merge min min_element minmax
			minmax_element mismatch next_permutation none_of nth_element partial_sort partition pop_heap
			prev_permutation push_heap remove_if replace replace_if reverse reverse_copy rotate search set_difference
			set_intersection set_union shuffle sort sort_heap stable_partition stable_sort transform unique
			upper_bound`,
		"array":  "array",
		"bitset": "bitset",
		"cctype": "isalnum isalpha isdigit islower ispunct isspace isupper isxdigit tolower toupper",
		"cmath": `acos asin atan atan2 cbrt ceil cos exp fabs floor fmax fmin fmod hypot log log10 log2 pow round
			sin sqrt tan trunc`,
		"cstdio":  "fgets fopen fprintf fscanf getchar printf putchar puts scanf snprintf sprintf sscanf",
		"cstdlib": "atof atoi atol bsearch calloc free malloc qsort rand realloc srand strtod strtol system",
		"cstring": `memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncat strncmp strncpy
			strrchr strstr strtok`,
		"deque":         "deque",
		"forward_list":  "forward_list",
		"fstream":       "fstream ifstream ofstream",
		"iomanip":       "setfill setprecision setw",
		"iostream":      "cerr cin cout",
		"list":          "list",
		"map":           "map multimap",
		"memory":        "make_shared make_unique shared_ptr unique_ptr weak_ptr",
		"numeric":       "accumulate adjacent_difference gcd inner_product iota lcm partial_sum reduce",
		"queue":         "priority_queue queue",
		"random":        "mt19937 mt19937_64 random_device uniform_int_distribution uniform_real_distribution",
		"regex":         "regex regex_match regex_replace regex_search",
		"set":           "multiset set",
		"sstream":       "istringstream ostringstream stringstream",
		"stack":         "stack",
		"string":        "stod stoi stol stoll string to_string",
		"unordered_map": "unordered_map unordered_multimap",
		"unordered_set": "unordered_multiset unordered_set",
		"vector":        "vector",
	}
}

// headerOf is the reverse of headerNames.
var headerOf = sync.OnceValue(func() map[string]string {
	headers := map[string]string{}
	for header, names := range headerNames() {
		for name := range strings.FieldsSeq(names) {
			headers[name] = header
		}
	}
	return headers
})

// addImpliedHeaders counts a name as an import of its header, in a submission that includes all headers at once.
// To count that line itself would refuse the starter, and not to count it at all would undo every ban on a header.
func (f *finder) addImpliedHeaders() {
	if !slices.ContainsFunc(f.uses, func(u use) bool { return u.imported == allHeaders }) {
		return
	}
	var implied []use
	for _, u := range f.uses {
		if u.isMember || len(u.name) < 2 || u.name[0] != "std" {
			continue
		}
		name := u.name[1]
		if name == "ranges" {
			name = u.name[len(u.name)-1]
		}
		if header, isKnown := headerOf()[name]; isKnown {
			implied = append(implied, use{
				file: u.file, line: u.line, imported: header, isDoubtful: u.isDoubtful,
				detail: name + " comes from it, through " + allHeaders,
			})
		}
	}
	f.uses = append(f.uses, implied...)
}
