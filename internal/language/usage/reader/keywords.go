package reader

// keywordsAsNames are those that a spec can list under names.
var keywordsAsNames = []string{"delete", "instanceof", "new", "sizeof", "throw", "typeof", "unsafe", "var"}

// builtInTypes are those of C, C++ and Java.
var builtInTypes = []string{
	"auto", "bool", "boolean", "char", "double", "float", "int", "long", "short", "signed", "unsigned", "void",
}
