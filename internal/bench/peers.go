package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"time"
)

// peers returns the other sandboxes that are at hand. The last argument of the
// command is the submission, and readable is what else it needs.
func (b *bench) peers(
	n int, env, readable []string, goJudgeTarget float64, command ...string,
) (rivals []rival, err error) {
	if bwrap, err := exec.LookPath("bwrap"); err == nil {
		args := []string{
			bwrap, "--unshare-all", "--die-with-parent", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp",
		}
		for _, path := range slices.Concat([]string{"/usr", "/lib", "/lib64"}, readable, command[len(command)-1:]) {
			args = append(args, "--ro-bind-try", path, path)
		}
		rivals = append(rivals, rival{name: "bubblewrap", run: loop(n, env, append(args, command...)...)})
	} else {
		b.skip("bubblewrap", "bwrap is not installed")
	}
	if b.goJudge == "" {
		return rivals, nil
	}
	if address, err := netip.ParseAddrPort(b.goJudge); err != nil || !address.Addr().IsLoopback() {
		return nil, fmt.Errorf("-go-judge must be an address on loopback, such as 127.0.0.1:5050, not %q", b.goJudge)
	}
	run, err := b.goJudgeLoop(n, env, command)
	return append(rivals, rival{"go-judge", run, goJudgeTarget}), err
}

var client = http.Client{
	Transport: &http.Transport{}, Timeout: time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func (b *bench) post(route, contentType string, body io.Reader, answer any) error {
	response, err := client.Post("http://"+b.goJudge+route, contentType, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(fmt.Errorf("go-judge answered %s: %.200s", response.Status, data), err)
	}
	return json.Unmarshal(data, answer)
}

// goJudgeLoop uploads the submission once, and then sends a request for each case over one connection.
func (b *bench) goJudgeLoop(n int, env, command []string) (func() error, error) {
	program, err := os.ReadFile(command[len(command)-1])
	if err != nil {
		return nil, err
	}
	var form bytes.Buffer
	writer := multipart.NewWriter(&form)
	part, _ := writer.CreateFormFile("file", "submission") // writing to a buffer cannot fail
	_, _ = part.Write(program)
	_ = writer.Close()
	var fileID string
	if err := b.post("/file", writer.FormDataContentType(), &form, &fileID); err != nil {
		return nil, err
	}
	type object = map[string]any
	args := append(slices.Clone(command[:len(command)-1]), "./submission")
	return func() error {
		for i := range n {
			request, _ := json.Marshal(object{"cmd": []object{{
				"args":   args,
				"env":    append(env, "LANG=C.UTF-8"),
				"copyIn": object{"submission": object{"fileId": fileID}},
				"files": []object{
					{"content": sumInput(i)}, {"name": "stdout", "max": 4096}, {"name": "stderr", "max": 4096},
				},
				"cpuLimit":    2 * time.Second,
				"memoryLimit": 256 << 20,
				"procLimit":   256,
			}}})
			var results []struct {
				Status, Error string
				Files         map[string]string
			}
			if err := b.post("/run", "application/json", bytes.NewReader(request), &results); err != nil {
				return err
			}
			if len(results) != 1 || results[0].Files["stdout"] != sumOutput(i) {
				return fmt.Errorf("go-judge gave %+v", results)
			}
		}
		return nil
	}, nil
}
