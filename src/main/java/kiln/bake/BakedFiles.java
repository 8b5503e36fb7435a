package kiln.bake;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.source.Inclusion;
import kiln.source.SourceText;

/**
 * The files that stand in for the user's in one run of the compiler. Each of the user's headers is copied, so that it stays a
 * header as far as warnings are concerned; a system header only if a class in it gains a constructor.
 */
public final class BakedFiles {
    private final Path root;
    private final boolean redefinesMacros;
    private final Map<Path, byte[]> contents = new LinkedHashMap<>();
    private final Map<Path, String> originals = new LinkedHashMap<>();
    private final Map<String, Path> mains = new LinkedHashMap<>();
    private final Map<Path, byte[]> systemHeaders;

    /** {@code sources} are keyed by the paths on the command line. The files refer to one another as if they were in {@code root}. */
    public BakedFiles(Map<String, BakedSource> sources, Path root) {
        this.root = root;
        redefinesMacros = sources.values().stream().anyMatch(BakedSource::redefinesMacros);
        sources.forEach((path, source) -> mains.put(path, copy(source.main(), source)));
        systemHeaders = systemHeaders(sources.values(), systemDirectory(), originals);
        contents.putAll(systemHeaders);
        if (!systemHeaders.isEmpty())
            contents.put(firstHeader(), SourceText.encode("#ifdef __cplusplus\nnamespace kiln_baked {}\n#endif\n"));
    }

    /** A copy keeps its file's name, from which the compiler derives the language and the names of its outputs. */
    private Path copy(Inclusion inclusion, BakedSource source) {
        Path path = root.resolve(Integer.toString(originals.size()))
                .resolve(Path.of(inclusion.path()).getFileName());
        originals.put(path, inclusion.path());
        contents.put(path, source.withHeaders(inclusion, header -> "#include \"" + copy(header, source) + "\""));
        return path;
    }

    /** The changed system headers of one source, by their paths in a directory that is to be searched first. */
    public static Map<Path, byte[]> systemHeaders(BakedSource source, Path directory) {
        return systemHeaders(List.of(source), directory, new HashMap<>());
    }

    /** The sources of one command share a search path, so a header gets the constructors that any of them needs. */
    private static Map<Path, byte[]> systemHeaders(
            Collection<BakedSource> sources, Path directory, Map<Path, String> originals) {
        Map<String, Inclusion> headers = new LinkedHashMap<>();
        Map<Inclusion, Set<Edit>> edits = new LinkedHashMap<>();
        for (BakedSource source : sources) {
            for (Edit edit : source.editsToSystemHeaders()) {
                Inclusion header = headers.computeIfAbsent(edit.inclusion().path(), _ -> edit.inclusion());
                edits.computeIfAbsent(header, _ -> new LinkedHashSet<>())
                        .add(new Edit(header, edit.start(), edit.end(), edit.text()));
            }
        }
        Map<Path, byte[]> files = new LinkedHashMap<>();
        edits.forEach((header, own) -> {
            Path path = directory.resolve(BakedSource.searchName(header));
            originals.put(path, header.path());
            files.put(path, Edit.apply(header, Prelude.TEXT, own));
        });
        return files;
    }

    /** A precompiled header would hold the system headers as they were. None is used once a declaration has been read. */
    private Path firstHeader() {
        return root.resolve("kiln_first.h");
    }

    private Path systemDirectory() {
        return root.resolve("system");
    }

    public boolean redefinesMacros() {
        return redefinesMacros;
    }

    public Path root() {
        return root;
    }

    public Map<Path, byte[]> contents() {
        return contents;
    }

    /** The path that each copy stands in for. */
    public Map<Path, String> originals() {
        return originals;
    }

    /** The copy of each source that the command line names. */
    public Map<String, Path> mains() {
        return mains;
    }

    /** Flags that must precede the user's own. */
    public List<String> searchFlags() {
        return systemHeaders.isEmpty()
                ? List.of()
                : List.of(
                        "-isystem",
                        systemDirectory().toString(),
                        "-include",
                        firstHeader().toString());
    }
}
