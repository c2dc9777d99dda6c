package invite

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	ma "github.com/multiformats/go-multiaddr"
)

// ForwardedPort is that of a table whose address names none.
const ForwardedPort = 4003

var hostName = regexp.MustCompile(`^([a-z0-9-]+\.)+[a-z][a-z0-9-]*$`)

// ParseAddress reads where a port can be reached from outside, and gives it as a link holds it. It
// takes a host with or without a port, or a multiaddr.
func ParseAddress(text string, usualPort int) (string, error) {
	text = strings.TrimSpace(text)
	written := text
	if !strings.HasPrefix(text, "/") {
		host, port, err := net.SplitHostPort(strings.ToLower(text))
		if err != nil {
			host, port = strings.Trim(strings.ToLower(text), "[]"), strconv.Itoa(usualPort)
		}
		kind := ""
		if ip, err := netip.ParseAddr(host); err == nil && ip.Is4() {
			kind = "ip4"
		} else if err == nil {
			kind = "ip6"
		} else if hostName.MatchString(host) {
			kind = "dns"
		}
		written = fmt.Sprintf("/%s/%s/tcp/%s", kind, host, port)
	}
	addr, err := ma.NewMultiaddr(written)
	if err != nil || len(addr) < 2 || len(addr.Bytes()) > maxAddrBytes || addr[1].Value() == "0" {
		return "", fmt.Errorf("%.100q is no address: write it like 203.0.113.7:%d or home.example.org:%[2]d", text, usualPort)
	}
	return addr.String(), nil
}

// vpnRange is the one that Tailscale and others like it use.
var vpnRange = netip.MustParsePrefix("100.64.0.0/10")

// OutreachesWords reports whether the link leads to the host from places where its four words find nothing.
func (in Invite) OutreachesWords() bool {
	return in.Direct || slices.ContainsFunc(in.Addrs, func(addr string) bool {
		host, _, _ := strings.Cut(strings.TrimPrefix(addr, "/ip4/"), "/")
		ip, err := netip.ParseAddr(host)
		return err == nil && vpnRange.Contains(ip)
	})
}
