package queue

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/testenv"
)

func TestAClusterMayLoseTheStreamsLeader(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	var ports []int
	var routes, urls []string
	for range 3 {
		free := must(net.Listen("tcp", "127.0.0.1:0"))
		ports = append(ports, free.Addr().(*net.TCPAddr).Port)
		routes = append(routes, "nats://"+free.Addr().String())
		free.Close()
	}
	var nodes []*server.Server
	for i, port := range ports {
		node := must(server.NewServer(&server.Options{
			ServerName: fmt.Sprint("node-", i), Host: "127.0.0.1", Port: -1,
			JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
			Cluster: server.ClusterOpts{Name: "three", Host: "127.0.0.1", Port: port},
			Routes:  server.RoutesFromStr(strings.Join(routes, ",")),
		}))
		node.Start()
		t.Cleanup(node.Shutdown)
		nodes = append(nodes, node)
	}
	eventually(t, "the cluster has formed", func() bool {
		return slices.ContainsFunc(nodes, func(node *server.Server) bool {
			return len(node.JetStreamClusterPeers()) == 3
		})
	})
	for _, node := range nodes {
		urls = append(urls, node.ClientURL())
	}
	s := newSite(t, Config{URL: strings.Join(urls, ",")})
	s.work()
	s.expect(s.submit(1, "double", "a.py", right), result.AC)
	leader := ""
	eventually(t, "the stream has a leader", func() bool {
		if stream, err := s.streams.Stream(t.Context(), s.secrets.stream()); err == nil {
			leader = stream.CachedInfo().Cluster.Leader
		}
		return leader != ""
	})
	nodes[slices.IndexFunc(nodes, func(node *server.Server) bool { return node.Name() == leader })].Shutdown()
	s.expect(s.submit(1, "double", "a.py", wrong), result.WA)
}
