# The .deb and the .rpm. scripts/release runs nFPM with this in the folder of an archive.
name: crypto-yahtzee
version: ${PACKAGE_VERSION}
arch: ${PACKAGE_ARCH}
section: games
maintainer: The Crypto Yahtzee authors
license: MIT
description: |-
  Yahtzee with friends, peer to peer, with dice that anyone can audit
  It is played in terminals and on phones, with no server to trust.
umask: 0o022
contents:
  - {src: yahtzee, dst: /usr/bin/yahtzee}
  - {src: man/*.1.gz, dst: /usr/share/man/man1/}
  - {src: completions/yahtzee.bash, dst: /usr/share/bash-completion/completions/yahtzee}
  - {src: completions/yahtzee.fish, dst: /usr/share/fish/vendor_completions.d/yahtzee.fish}
  - {src: completions/yahtzee.zsh, dst: /usr/share/zsh/vendor-completions/_yahtzee, packager: deb}
  - {src: completions/yahtzee.zsh, dst: /usr/share/zsh/site-functions/_yahtzee, packager: rpm}
  - {src: packaging/services/yahtzee-relay.service, dst: /usr/lib/systemd/system/}
  - {src: packaging/services/yahtzee-witness.service, dst: /usr/lib/systemd/system/}
  - {src: packaging/services/yahtzee-standby.service, dst: /usr/lib/systemd/user/}
  - {src: README.md, dst: /usr/share/doc/crypto-yahtzee/}
  - {src: LICENSE, dst: /usr/share/doc/crypto-yahtzee/copyright}
  - {src: docs, dst: /usr/share/doc/crypto-yahtzee/docs, type: tree}
  - {src: packaging, dst: /usr/share/doc/crypto-yahtzee/packaging, type: tree}
