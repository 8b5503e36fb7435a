package kiln.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of a file. It owns the addresses from {@link #base} to {@code base + file.length()} inclusive. */
public final class Inclusion {
    /** The {@code #include} that caused a reading: the bytes from its {@code #} to the end of its line. */
    public record Site(Inclusion includer, int start, int end) {}

    /** From some offset on, the presumed file name, the distance of presumed from physical lines, and system status. */
    private record Region(String name, int lineShift, boolean system) {}

    private final SourceFile file;
    private final String path;
    private final int base;
    private final @Nullable Site site;
    private final List<Site> spentDirectives = new ArrayList<>(0);
    private boolean isPinned;
    private final IntList regionStarts = new IntList();
    private final List<Region> regions = new ArrayList<>();

    Inclusion(SourceFile file, String path, int base, @Nullable Site site, boolean system) {
        this.file = file;
        this.path = path;
        this.base = base;
        this.site = site;
        regionStarts.add(-1);
        regions.add(new Region(path, 0, system));
    }

    public SourceFile file() {
        return file;
    }

    /** The name by which the file was opened. */
    public String path() {
        return path;
    }

    public int base() {
        return base;
    }

    public @Nullable Site site() {
        return site;
    }

    /** What a copy of this file leaves out: a header's {@code #pragma once}, and each {@code #include} of a user header that read nothing. */
    public List<Site> spentDirectives() {
        return spentDirectives;
    }

    /** Records a header search whose outcome depended on which directory this file is in. */
    public void pin() {
        isPinned = true;
    }

    /** Whether a copy of the file elsewhere could mean something else, even if its user headers were named in full. */
    public boolean isPinned() {
        return isPinned;
    }

    /** [cpp.line] Gives a number, a file name and a system status to the line after the one that holds an offset. */
    public void renumber(int offset, int nextLine, String name, boolean system) {
        addRegion(offset, new Region(name, nextLine - file.line(offset) - 1, system));
    }

    /** Makes the rest of the file a system header. */
    public void markSystem(int offset) {
        Region current = region(offset);
        addRegion(offset, new Region(current.name, current.lineShift, true));
    }

    public boolean isSystem(int offset) {
        return region(offset).system;
    }

    public String presumedName(int offset) {
        return region(offset).name;
    }

    public Position position(int offset) {
        Region region = region(offset);
        return new Position(region.name, file.line(offset) + region.lineShift, offset - file.lineStart(offset) + 1);
    }

    private void addRegion(int offset, Region region) {
        if (regionStarts.get(regions.size() - 1) >= offset) {
            regions.set(regions.size() - 1, region);
        } else {
            regionStarts.add(offset);
            regions.add(region);
        }
    }

    private Region region(int offset) {
        return regions.get(regionStarts.floorIndex(offset));
    }
}
