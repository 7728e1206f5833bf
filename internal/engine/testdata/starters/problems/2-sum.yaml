title: "Huffman coding: */ trees"
statement: "*/ \"\"\" C:\\users \\u000a oops\n+build ignore\nimport x from 'y'\rbare CR\u2028line\u202e\0 %s\ntrigraph ??/\nlast \\ \n"
samples: [{input: "1 2\n", output: "3\n"}]
