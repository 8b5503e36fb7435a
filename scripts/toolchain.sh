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

JAVA_HOME=$(find_jdk) || fail "no JDK 25 or newer was found; install one, or point JAVA_HOME at it"
export JAVA_HOME
command -v mvn >/dev/null || fail "Maven (mvn) was not found; install it, for example with 'apt-get install maven'"
