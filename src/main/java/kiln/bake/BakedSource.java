package kiln.bake;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kiln.source.Inclusion;
import kiln.source.Position;
import kiln.source.SourceFile;
import kiln.source.SourceMap;
import kiln.source.SourceText;

/**
 * The user's own files with edits spliced into their unexpanded text. A {@code #line} after each edit puts every other
 * token back at its old line and column. System headers are never copied.
 */
public final class BakedSource {
    /** The files written for the compiler: the main one, and for each of them the path that it stands in for. */
    public record Copies(Path main, Map<Path, String> originals) {}

    private final Inclusion main;

    /** The main file and the user headers that it reaches without passing through a system header, with those they include. */
    private final Map<Inclusion, List<Inclusion>> includes = new HashMap<>();

    private final List<Edit> edits = new ArrayList<>();

    BakedSource(SourceMap sources) {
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

    /** Adds the edits of one evaluation: all of them, or none. */
    void add(List<Edit> additions) {
        for (Inclusion inclusion : includes.keySet()) {
            if (inclusion.isPinned())
                throw new Unbakeable("a header search depends on the directory of the file that makes it");
        }
        for (Edit edit : additions) {
            if (!includes.containsKey(edit.inclusion()))
                throw new Unbakeable("its file is not included by the user's own files");
        }
        for (Edit edit : additions) {
            // Text that is replaced takes the edits inside it along.
            edits.removeIf(edit::strictlyContains);
            if (edits.stream().noneMatch(outer -> outer.strictlyContains(edit))) edits.add(edit);
        }
    }

    public boolean isUnchanged() {
        return edits.isEmpty();
    }

    /** The whole as one file. User headers are written into it only if one of them has changed. */
    public byte[] asOneFile() {
        SourceFile file = main.file();
        if (isUnchanged()) return SourceText.encode(file.text(0, file.length()));
        if (edits.stream().allMatch(edit -> edit.inclusion() == main)) return splice(main, edits);
        return spliceWithHeaders(main, this::inlined);
    }

    private String inlined(Inclusion header) {
        byte[] text = spliceWithHeaders(header, this::inlined);
        return "\n"
                + SourceText.decode(text, 0, text.length).replaceAll("(?m)^[ \\t]*#[ \\t]*pragma[ \\t]+once\\b", "");
    }

    /** Writes a copy of each file, which keeps headers headers as far as the compiler's warnings are concerned. */
    public Copies writeInto(Path directory) {
        Map<Path, String> originals = new LinkedHashMap<>();
        return new Copies(copy(main, directory, originals), originals);
    }

    /** A copy keeps its file's name, from which the compiler derives the language and the names of its outputs. */
    private Path copy(Inclusion inclusion, Path directory, Map<Path, String> originals) {
        Path path = directory
                .resolve(Integer.toString(originals.size()))
                .resolve(Path.of(inclusion.path()).getFileName());
        originals.put(path, inclusion.path());
        byte[] text = spliceWithHeaders(inclusion, header -> "#include \"" + copy(header, directory, originals) + "\"");
        try {
            Files.createDirectories(path.getParent());
            return Files.write(path, text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private byte[] spliceWithHeaders(Inclusion inclusion, Function<Inclusion, String> directiveFor) {
        List<Edit> own = new ArrayList<>(
                edits.stream().filter(edit -> edit.inclusion() == inclusion).toList());
        for (Inclusion.Site site : inclusion.skippedIncludes())
            own.add(new Edit(inclusion, site.start(), site.end(), ""));
        for (Inclusion header : includes.getOrDefault(inclusion, List.of())) {
            Inclusion.Site site = requireNonNull(header.site());
            own.add(new Edit(inclusion, site.start(), site.end(), directiveFor.apply(header)));
        }
        return splice(inclusion, own);
    }

    private byte[] splice(Inclusion inclusion, List<Edit> own) {
        SourceFile file = inclusion.file();
        var text = new ByteArrayOutputStream(file.length());
        if (inclusion == main) text.writeBytes(SourceText.encode(Prelude.TEXT));
        int copied = file.textStart();
        text.writeBytes(resumption(inclusion, copied));
        for (Edit edit :
                own.stream().sorted(Comparator.comparingInt(Edit::start)).toList()) {
            text.write(file.bytes(), copied, edit.start() - copied);
            text.writeBytes(SourceText.encode(" " + edit.text() + "\n"));
            copied = edit.end();
            text.writeBytes(resumption(inclusion, copied));
        }
        text.write(file.bytes(), copied, file.length() - copied);
        return text.toByteArray();
    }

    private static byte[] resumption(Inclusion inclusion, int offset) {
        Position position = inclusion.position(offset);
        return SourceText.encode("#line " + position.line() + " " + SourceText.quote(position.file()) + "\n"
                + " ".repeat(position.column() - 1));
    }
}
