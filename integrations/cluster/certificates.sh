#!/usr/bin/env bash
# Makes a private CA, and a certificate for each member named: certificates.sh member1 member2 member3
# Run it again with a new name to add a member. What exists is kept, so delete a member's folder to renew it.
#
#   FOLDER  Where they go (certificates, beside this script)
#   DAYS    How long a member's certificate lasts (825). The CA lasts ten years
#
# Give each member its own folder alone, and keep ca.key elsewhere: whoever holds it can join. The settings are:
#
#   spring.ssl.bundle.pem.cluster.keystore.certificate=file:member1/member.crt
#   spring.ssl.bundle.pem.cluster.keystore.private-key=file:member1/member.key
#   spring.ssl.bundle.pem.cluster.truststore.certificate=file:member1/ca.crt
#   urlsieve.cluster.ssl-bundle=cluster
#
# Members check no host names, so this CA must sign nothing else.
set -euo pipefail
umask 077

folder=${FOLDER:-$(dirname "$0")/certificates}

fail() {
    echo "$1" >&2
    exit 1
}

# Takes the files' path without its extension, the subject's name, and further options.
new_certificate() {
    local output
    # An empty configuration, since the system's would mark every certificate as a CA.
    output=$(openssl req -x509 -config /dev/null -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
        -keyout "$1.key" -out "$1.crt" -subj "/CN=$2" "${@:3}" 2>&1) || fail "openssl (version 3 or later) failed: $output"
}

(($# > 0)) || fail "Name the members, as in: $0 member1 member2 member3"
for member in "$@"; do
    [[ $member =~ ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$ && $member != ca.* ]] || fail "Not a usable member name: $member"
done

mkdir -p "$folder"
if [[ ! -f $folder/ca.crt ]]; then
    new_certificate "$folder/ca" "urlsieve cluster CA" -days 3650 \
        -addext basicConstraints=critical,CA:TRUE,pathlen:0 -addext keyUsage=critical,keyCertSign
fi
[[ -f $folder/ca.key ]] || fail "Put the CA's key back as $folder/ca.key"

for member in "$@"; do
    if [[ -e $folder/$member ]]; then
        echo "Kept $folder/$member"
        continue
    fi
    # Renamed once whole, so that a failed run leaves nothing to be kept.
    draft=$folder/.draft
    mkdir -p "$draft"
    new_certificate "$draft/member" "$member" -days "${DAYS:-825}" -CA "$folder/ca.crt" -CAkey "$folder/ca.key" \
        -addext basicConstraints=critical,CA:FALSE -addext keyUsage=critical,digitalSignature \
        -addext extendedKeyUsage=serverAuth,clientAuth
    cp "$folder/ca.crt" "$draft"
    mv "$draft" "$folder/$member"
    echo "Made $folder/$member"
done
