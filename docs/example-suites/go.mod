// This file keeps the go command from taking the course's Go files for a part of the judge.
module example-suites

go 1.18
