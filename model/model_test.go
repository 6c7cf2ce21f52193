package model

import "testing"

func TestPrivateEndpoints(t *testing.T) {
	for want, endpoints := range map[bool][]string{
		true: {
			"http://127.0.0.1:8080/v1", "http://[::1]:80", "http://0.0.0.0", "http://10.1.2.3", "http://192.168.0.9",
			"http://[fd00::1]", "http://[::ffff:172.16.0.1]", "http://100.101.1.2", "http://LocalHost:1", "http://gpu",
			"http://gpu.local.", "http://host.docker.internal", "http://llm.default.svc.cluster.local",
		},
		false: {"https://api.openai.com/v1", "http://203.0.113.5", "http://[2001:db8::1]", "https://local.example", ""},
	} {
		for _, endpoint := range endpoints {
			if (Identity{Endpoint: endpoint}).Private() != want {
				t.Errorf("%q: want %v", endpoint, want)
			}
		}
	}
}
