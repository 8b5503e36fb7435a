package kiln.options;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts the flags that need no code of their own by what they do to a program's meaning. */
final class FlagTable {
    enum Effect {
        /** Concerns only warnings, code generation, output files or linking. */
        NONE,
        /** Reaches the program only through the host's predefined macros or include path. */
        THROUGH_HOST,
        /** Changes types, layout or arithmetic in a way that Kiln does not model. */
        REFUSED,
        UNKNOWN
    }

    /** Each also has a form that starts with {@code -fno-}. */
    static final Map<String, Feature> FEATURES = Map.ofEntries(
            Map.entry("-fpermissive", Feature.PERMISSIVE),
            Map.entry("-funsigned-char", Feature.UNSIGNED_CHAR),
            Map.entry("-fwrapv", Feature.WRAPV),
            Map.entry("-fstrict-aliasing", Feature.STRICT_ALIASING),
            Map.entry("-fsized-deallocation", Feature.SIZED_DEALLOCATION),
            Map.entry("-fcheck-new", Feature.CHECK_NEW),
            Map.entry("-fcommon", Feature.COMMON),
            Map.entry("-fchar8_t", Feature.CHAR8),
            Map.entry("-fexceptions", Feature.EXCEPTIONS),
            Map.entry("-frtti", Feature.RTTI),
            Map.entry("-faccess-control", Feature.ACCESS_CONTROL),
            Map.entry("-fconcepts", Feature.CONCEPTS),
            Map.entry("-fcoroutines", Feature.COROUTINES),
            Map.entry("-foperator-names", Feature.OPERATOR_NAMES),
            Map.entry("-fgnu-keywords", Feature.GNU_KEYWORDS),
            Map.entry("-ftrigraphs", Feature.TRIGRAPHS));

    private static final List<String> REFUSED_PREFIXES = prefixes("""
            -m16 -m32 -mx32 -mlong-double-64 -mlong-double-128 -mms-bitfields -mfpmath=387 -mfpmath=both -mno-sse2
            -malign-double -Ofast -ffast-math -ffinite-math-only -funsafe-math-optimizations -fassociative-math
            -freciprocal-math -fno-signed-zeros -frounding-math -fsingle-precision-constant -fcx-limited-range
            -fcx-fortran-rules -ffp-model=fast -ffp-model=aggressive -ffp-eval-method= -fshort-enums -fshort-wchar
            -fpack-struct -funsigned-bitfields -fno-signed-bitfields -fms-extensions -fms-compatibility -fmodules
            -fmodule- -fconcepts-ts -fcontracts -fgnu-tm -fblocks -fimplicit-constexpr
            -fno-elide-constructors -fno-dollars-in-identifiers -fexec-charset= -fwide-exec-charset= -finput-charset=
            -fpreprocessed -fdirectives-only -fclang-abi-compat= -fabi-version= -fdelayed-template-parsing
            -fsso-struct=big -fplan9-extensions -m96bit-long-double -mabi=ms -fno-new-inheriting-ctors
            -traditional -iprefix -iwithprefix -include-pch -ivfsoverlay -Xclang -Xpreprocessor -Wp,
            """);

    /** These change only what happens at run time. */
    private static final List<String> REFUSED_IN_PROGRAMS = prefixes("""
            -faligned-new= -fno-aligned-new -fnon-call-exceptions -finstrument-functions -fno-lifetime-dse -flifetime-dse=0
            -flifetime-dse=1 -Wl,--wrap -Wl,-wrap -Wl,--defsym -nostartfiles
            """);

    private static final List<String> HARMLESS_PREFIXES = prefixes("""
            -W -g -M -L -l -d -Xlinker -Xassembler -static -shared -save-temps -print- -R -Q -mllvm -fdiagnostics-
            -fno-diagnostics- -fcolor- -fno-color- -fmessage-length -ftemplate-backtrace- -fconstexpr- -fbracket-depth
            -fexperimental-new-constant-interpreter -fdebug- -fdump- -fprofile- -flto -fuse-ld -ftime- -fsyntax-only
            -fplugin -frandom-seed --param --coverage --serialize-diagnostics -aux-info -wrapper -rtlib= -unwindlib=
            """);

    private static final Set<String> HARMLESS = Set.of(
            "-c",
            "-S",
            "-E",
            "-P",
            "-C",
            "-H",
            "-w",
            "-v",
            "-s",
            "-p",
            "-r",
            "-e",
            "-u",
            "-z",
            "-T",
            "-o",
            "-pg",
            "-pipe",
            "-pie",
            "-no-pie",
            "-rdynamic",
            "-pedantic",
            "-nostdlib",
            "-nostdlib++",
            "-nostartfiles",
            "-nodefaultlibs",
            "-no-canonical-prefixes");

    private static final List<String> HOST_PREFIXES = prefixes("""
            -O -f -m -B -pthread -nostdinc -nostdlibinc -nobuiltininc -undef -stdlib= -isysroot --sysroot -target
            --target= --gcc- -arch -specs=
            """);

    private FlagTable() {}

    static Effect effect(Argument flag) {
        String word = flag.words().getFirst();
        if (isUtf8Charset(flag)) return Effect.NONE;
        if (startsWithAny(word, REFUSED_PREFIXES)) return Effect.REFUSED;
        if (HARMLESS.contains(flag.name()) || startsWithAny(word, HARMLESS_PREFIXES)) return Effect.NONE;
        return startsWithAny(word, HOST_PREFIXES) ? Effect.THROUGH_HOST : Effect.UNKNOWN;
    }

    static boolean isRefusedInPrograms(Argument flag) {
        return startsWithAny(flag.words().getFirst(), REFUSED_IN_PROGRAMS);
    }

    private static boolean isUtf8Charset(Argument flag) {
        return (flag.name().equals("-finput-charset=") || flag.name().equals("-fexec-charset="))
                && flag.value().equalsIgnoreCase("utf-8");
    }

    private static boolean startsWithAny(String word, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (word.startsWith(prefix)) return true;
        }
        return false;
    }

    private static List<String> prefixes(String text) {
        return List.of(text.strip().replace('\n', ' ').split(" ", -1));
    }
}
