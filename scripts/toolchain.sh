# Sourced by the scripts that build Kiln: points JAVA_HOME at a JDK 25 or newer and checks for Maven.

fail() {
    echo "kiln: error: $1" >&2
    exit 2
}

is_suitable_jdk() {
    [[ -x $1/bin/javac && -f $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25))
}

find_jdk() {
    local on_path candidate
    on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
    for candidate in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
        /opt/*jdk* ~/.sdkman/candidates/java/* ~/.jdks/*; do
        if is_suitable_jdk "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    return 1
}

# build_program JAVA DIRECTORY LOG: puts kiln.jar, and its start-up cache for that JVM, in the directory.
build_program() {
    if ! mvn --batch-mode --quiet -Dquick -Dmaven.test.skip "-Dkiln.buildDirectory=$2/maven" package >"$3" 2>&1; then
        rm -rf "$2"
        head -n 20 "$3"
        fail "the build failed; all of Maven's output is in $3"
    fi
    mv "$2/maven/kiln.jar" "$2/"
    rm -rf "$2/maven"
    scripts/train "$1" "$2" >>"$3" 2>&1 ||
        echo "kiln: note: the start-up cache could not be made, so Kiln will start slowly; see $3"
}

JAVA_HOME=$(find_jdk) || fail "no JDK 25 or newer was found; install one, or point JAVA_HOME at it"
export JAVA_HOME
command -v mvn >/dev/null || fail "Maven (mvn) was not found; install it, for example with 'apt-get install maven'"
