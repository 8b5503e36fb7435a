package kiln.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives every byte that the preprocessor reads an address, and every macro expansion a number, so that two integers say
 * where a token was spelt and how it got to where it is.
 */
public final class SourceMap {
    /** The expansion of a token that comes straight from a file. */
    public static final int NO_EXPANSION = -1;

    /** A use of a macro, such as {@code __TIME__}, that would give something else for a copy of the file or at another time. */
    public record Circumstance(String macro, String value, Inclusion inclusion) {}

    private final List<Circumstance> circumstances = new ArrayList<>();
    private UnaryOperator<String> prefixMap = UnaryOperator.identity();

    private final List<Inclusion> inclusions = new ArrayList<>();
    private final IntList bases = new IntList();
    private int nextBase;

    private final List<String> macroNames = new ArrayList<>();
    private final IntList expansionStarts = new IntList();
    private final IntList expansionEnds = new IntList();
    private final IntList expansionParents = new IntList();
    private final IntList outermostExpansions = new IntList();

    public List<Circumstance> circumstances() {
        return circumstances;
    }

    public void mapPrefixesBy(UnaryOperator<String> map) {
        prefixMap = map;
    }

    /** A file's name as the program sees it, in {@code __FILE__} and {@code source_location}. */
    public String mapPrefix(String path) {
        return prefixMap.apply(path);
    }

    /** Whether addresses remain for another reading of a file. */
    public boolean hasRoomFor(SourceFile file) {
        return file.length() < Integer.MAX_VALUE - nextBase;
    }

    public Inclusion include(SourceFile file, String path, Inclusion.@Nullable Site site, boolean system) {
        var inclusion = new Inclusion(file, path, nextBase, site, system);
        inclusions.add(inclusion);
        bases.add(nextBase);
        nextBase += file.length() + 1;
        return inclusion;
    }

    public List<Inclusion> inclusions() {
        return Collections.unmodifiableList(inclusions);
    }

    public Place place(int address) {
        Inclusion inclusion = inclusions.get(bases.floorIndex(address));
        return new Place(inclusion, address - inclusion.base());
    }

    /** Records a use of a macro whose name is spelt at {@code start} and was itself produced by {@code parent}. */
    public int expand(String macro, int start, int parent) {
        int expansion = macroNames.size();
        macroNames.add(macro);
        expansionStarts.add(start);
        expansionEnds.add(start);
        expansionParents.add(parent);
        outermostExpansions.add(parent == NO_EXPANSION ? expansion : outermostExpansions.get(parent));
        return expansion;
    }

    /** Records the address after the last byte that an outermost expansion took from its file. */
    public void endExpansion(int expansion, int end) {
        expansionEnds.set(expansion, end);
    }

    public int expansionCount() {
        return macroNames.size();
    }

    public String macroName(int expansion) {
        return macroNames.get(expansion);
    }

    public int expansionStart(int expansion) {
        return expansionStarts.get(expansion);
    }

    public int expansionEnd(int expansion) {
        return expansionEnds.get(expansion);
    }

    public int parent(int expansion) {
        return expansionParents.get(expansion);
    }

    public int outermost(int expansion) {
        return outermostExpansions.get(expansion);
    }

    /** The address of the outermost macro use that led to a token, or the token's own if there was none. */
    public int expansionPoint(int address, int expansion) {
        return expansion == NO_EXPANSION ? address : expansionStart(outermost(expansion));
    }

    /** The innermost address, among a token's own and those of the macro uses that led to it, that is not in a definition. */
    public int visibleAddress(int address, int expansion) {
        return isWrittenAtUse(address, expansion)
                ? address
                : visibleAddress(expansionStart(expansion), parent(expansion));
    }

    boolean isWrittenAtUse(int address, int expansion) {
        if (expansion == NO_EXPANSION) return true;
        int outermost = outermost(expansion);
        return address >= expansionStart(outermost) && address < expansionEnd(outermost);
    }
}
