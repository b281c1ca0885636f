#!/bin/sh
# Makes a Debian package of what is installed in FOLDER/debian/loopscope, and puts it beside FOLDER.
#   deb.sh FOLDER VERSION
set -eu
umask 022

cd "$1"
version=$2
root=debian/loopscope
docs=$root/usr/share/doc/loopscope
architecture=$(dpkg --print-architecture)
package=loopscope_${version}_$architecture.deb

strip --remove-section=.comment --remove-section=.note $root/usr/bin/loopscope
gzip -9n $root/usr/share/man/man1/loopscope.1
{ cat $docs/LICENSE && echo && cat $docs/NOTICES; } >$docs/copyright

# libcrypto is loaded with dlopen, which dpkg-shlibdeps cannot see. So it is also shown a library
# that is linked to libcrypto and does nothing else.
# shellcheck disable=SC2046 # one word a flag
echo 'int OPENSSL_version_major(void); int version(void) { return OPENSSL_version_major(); }' |
    ${CC:-cc} -x c -shared -fPIC -o $root/dlopened.so - $(pkg-config --libs libcrypto)
mkdir $root/DEBIAN
: >debian/control
depends=$(dpkg-shlibdeps -O --warnings=0 $root/usr/bin/loopscope $root/dlopened.so)
rm $root/dlopened.so

cat >$root/DEBIAN/control <<END
Package: loopscope
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-The loopscope authors <loopscope@example.invalid>}
Installed-Size: $(du -sk --apparent-size $root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Section: devel
Priority: optional
Description: show a Node.js program running on the event loop
 loopscope runs an ordinary Node.js program on an instrumented libuv loop,
 records the run as a trace, and steps through it in the terminal, forwards
 and backwards. It needs neither Node nor npm.
END
(cd $root && find usr -type f | sort | xargs md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build $root "../$package" >/dev/null
echo "Wrote $(dirname "$1")/$package"
