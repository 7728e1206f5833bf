languages: [python, go, java, javascript]
functions: [{name: import, params: [{name: for, type: int}], returns: int}]
samples: [{args: [1], returns: 1}]
