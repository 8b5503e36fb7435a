package kiln.bake;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kiln.source.Inclusion;
import kiln.source.Place;
import kiln.source.SourceFile;
import kiln.source.SourceMap;
import kiln.source.SourceText;

/** The edits to one translation unit, which are spliced into the unexpanded text of its files. */
public final class BakedSource {
    private final SourceMap sources;
    private final Inclusion main;

    /** The main file and the user headers that it reaches without passing through a system header, with those they include. */
    private final Map<Inclusion, List<Inclusion>> includes = new HashMap<>();

    private final List<Edit> replacements = new ArrayList<>();
    private final Set<Edit> declarations = new LinkedHashSet<>();
    private final Set<String> preamble = new LinkedHashSet<>();
    private final List<Edit> rewrites = new ArrayList<>();
    private boolean isRewritten;

    public BakedSource(SourceMap sources) {
        this.sources = sources;
        main = sources.inclusions().reversed().stream()
                .filter(inclusion -> inclusion.site() == null)
                .findFirst()
                .orElseThrow();
        includes.put(main, new ArrayList<>());
        for (Inclusion inclusion : sources.inclusions()) {
            Inclusion.Site site = inclusion.site();
            List<Inclusion> siblings = site == null || inclusion.isSystem(0) ? null : includes.get(site.includer());
            if (siblings != null) {
                siblings.add(inclusion);
                includes.put(inclusion, new ArrayList<>());
            }
        }
    }

    /** Adds the edits of one site with all that they need, or else nothing. */
    void add(List<Edit> additions, Site site) {
        requireMovable();
        for (Edit edit : additions) {
            if (!includes.containsKey(edit.inclusion()))
                throw new Unbakeable("its file is not included by the user's own files");
            if (replacements.stream().anyMatch(edit::collidesWith)
                    || rewrites.stream()
                            .anyMatch(rewrite -> rewrite.start() < rewrite.end() && edit.collidesWith(rewrite)))
                throw new Unbakeable("it shares its text with another value");
        }
        site.declarations.stream()
                .map(Edit::inclusion)
                .distinct()
                .filter(file -> !includes.containsKey(file))
                .forEach(this::requireReplaceable);
        replacements.addAll(additions);
        declarations.addAll(site.declarations);
        preamble.addAll(site.preamble);
    }

    /** Makes edits that the compiler cannot do without, and that do not overlap. They may lie in system headers. */
    public void rewrite(List<Edit> edits, Collection<Edit> needed, Collection<String> leading) {
        requireMovable();
        rewrites.addAll(edits);
        declarations.addAll(needed);
        preamble.addAll(leading);
        editsToSystemHeaders().stream().map(Edit::inclusion).distinct().forEach(this::requireReplaceable);
        isRewritten = true;
    }

    /** Whether the text at a place has been rewritten. */
    boolean hasRewritten(Place place) {
        return rewrites.stream()
                .anyMatch(edit -> edit.inclusion() == place.inclusion()
                        && edit.start() <= place.offset()
                        && place.offset() < edit.end());
    }

    boolean redefinesMacros() {
        return !sources.circumstances().isEmpty();
    }

    public boolean isRewritten() {
        return isRewritten;
    }

    /** The main file and the user's headers, which are the files that are always copied. */
    public boolean isUsers(Inclusion inclusion) {
        return includes.containsKey(inclusion);
    }

    private void requireMovable() {
        if (includes.keySet().stream().anyMatch(Inclusion::isPinned)) {
            throw new Unbakeable("a header search depends on the directory of the file that makes it");
        }
        Map<String, String> values = new HashMap<>();
        for (SourceMap.Circumstance use : sources.circumstances()) {
            Inclusion outermost = use.inclusion();
            while (outermost.site() instanceof Inclusion.Site site) outermost = site.includer();
            if (outermost != main
                    || !values.computeIfAbsent(use.macro(), _ -> use.value()).equals(use.value()))
                throw new Unbakeable("the compiler could not be given the same " + use.macro());
        }
    }

    /** A system header is replaced by putting a copy earlier in the search path, which only a plain search can find. */
    private void requireReplaceable(Inclusion header) {
        long readings = sources.inclusions().stream()
                .filter(other -> other.file() == header.file())
                .count();
        if (!header.isSystem(0)
                || header.isPinned()
                || readings > 1
                || searchName(header).isEmpty()) {
            throw new Unbakeable("Kiln cannot add a declaration to " + header.path());
        }
    }

    /** The name by which the search path led to a header; empty if it was found in another way. */
    static String searchName(Inclusion header) {
        Inclusion.Site site = header.site();
        if (site == null) return "";
        var directive = Pattern.compile("#\\s*include\\s*([<\"])(\\w[^>\"]*)")
                .matcher(site.includer().file().text(site.start(), site.end()));
        if (!directive.lookingAt()) return "";
        String name = directive.group(2);
        boolean isBesideIncluder = directive.group(1).equals("\"")
                && Path.of(site.includer().path()).resolveSibling(name).equals(Path.of(header.path()));
        return isBesideIncluder || name.contains("..") ? "" : name;
    }

    public boolean isUnchanged() {
        return replacements.isEmpty() && !isRewritten;
    }

    public Inclusion main() {
        return main;
    }

    List<Edit> editsToSystemHeaders() {
        return Stream.concat(declarations.stream(), rewrites.stream())
                .filter(edit -> !includes.containsKey(edit.inclusion()))
                .toList();
    }

    /** The user's files as one. Headers are written into it only if one of them has changed. */
    public byte[] asOneFile() {
        SourceFile file = main.file();
        if (isUnchanged()) return SourceText.encode(file.text(0, file.length()));
        if (includes.keySet().stream()
                .allMatch(inclusion -> inclusion == main || editsTo(inclusion).isEmpty())) {
            return Edit.apply(main, preambleOf(main), editsTo(main));
        }
        var text = new ByteArrayOutputStream();
        inline(main, text);
        return text.toByteArray();
    }

    private void inline(Inclusion inclusion, ByteArrayOutputStream text) {
        Map<Edit, Inclusion> headers = new HashMap<>();
        for (Inclusion header : includes.getOrDefault(inclusion, List.of()))
            headers.put(Edit.ofDirective(requireNonNull(header.site()), "\n"), header);
        Edit.write(inclusion, preambleOf(inclusion), editsWithHeaders(inclusion, _ -> "\n"), text, edit -> {
            if (headers.get(edit) instanceof Inclusion header) inline(header, text);
        });
    }

    /** One of the user's files, with its edits, and with other text for each {@code #include} of a user header. */
    byte[] withHeaders(Inclusion inclusion, java.util.function.Function<Inclusion, String> directiveFor) {
        return Edit.apply(inclusion, preambleOf(inclusion), editsWithHeaders(inclusion, directiveFor));
    }

    private List<Edit> editsWithHeaders(
            Inclusion inclusion, java.util.function.Function<Inclusion, String> directiveFor) {
        List<Edit> own = editsTo(inclusion);
        for (Inclusion.Site site : inclusion.spentDirectives())
            own.add(new Edit(inclusion, site.start(), site.end(), ""));
        for (Inclusion header : includes.getOrDefault(inclusion, List.of())) {
            Inclusion.Site site = requireNonNull(header.site());
            Edit directive = Edit.ofDirective(site, "");
            if (replacements.stream().noneMatch(edit -> edit.strictlyContains(directive)))
                own.add(Edit.ofDirective(site, directiveFor.apply(header)));
        }
        return own;
    }

    private List<Edit> editsTo(Inclusion inclusion) {
        List<Edit> edits = new ArrayList<>(declarations);
        edits.addAll(rewrites);
        edits.addAll(replacements);
        edits.removeIf(edit -> edit.inclusion() != inclusion);
        return edits;
    }

    private String preambleOf(Inclusion inclusion) {
        return inclusion == main ? Prelude.TEXT + circumstances() + String.join("\n", preamble) + "\n" : "";
    }

    /** The compiler gets the {@code __TIME__} and the like that Kiln had, since they may have seeded a value. */
    private String circumstances() {
        Set<String> lines = new LinkedHashSet<>();
        for (SourceMap.Circumstance use : sources.circumstances()) {
            lines.add("#pragma GCC diagnostic ignored \"-Wbuiltin-macro-redefined\"\n");
            lines.add("#undef " + use.macro() + "\n#define " + use.macro() + " " + use.value() + "\n");
        }
        return String.join("", lines);
    }
}
