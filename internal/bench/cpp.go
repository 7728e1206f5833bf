package main

import (
	"fmt"
	"os/exec"
	"time"
)

const cppSumSource = `#include <bits/stdc++.h>
using namespace std;

long long add(long long a, long long b) { return a == -%d ? 0 : a + b; }

int main() {
    long long a, b;
    cin >> a >> b;
    cout << add(a, b) << endl;
}
`

func (b *bench) cppSource() error {
	if _, err := exec.LookPath("g++"); err != nil {
		b.skip("newly edited C++", "g++ is not installed")
		return nil
	}
	if err := b.writeOneCaseSpecs(); err != nil {
		return err
	}
	// The edit reaches the machine code, so no cache can spare either side any work.
	edit := func() error {
		return b.write(map[string]string{"mine.cpp": fmt.Sprintf(cppSumSource, time.Now().UnixNano())})
	}
	plain := rival{"`g++ -O2`", func() error {
		if err := edit(); err != nil {
			return err
		}
		return execute(exec.Command("g++", "-O2", "-o", b.path("edited-cpp"), b.path("mine.cpp")))
	}, 0.5}
	for _, kind := range oneCaseProblems {
		judge := func() error {
			if err := edit(); err != nil {
				return err
			}
			return b.judging(kind.problem, "mine.cpp", 1)()
		}
		if err := b.compare("a newly edited C++ "+kind.name+", one case", judge, plain); err != nil {
			return err
		}
	}
	return nil
}
