package kiln.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of a range of memory, page by page, with its shadow and provenance. Equal pages are kept once. */
public final class MemoryImage {
    private static final int PAGE_SIZE = 1 << Memory.PAGE_BITS;

    /** The part of a page that starts at an address. */
    @SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
    private record Page(int start, long[] data, char[] shadow, long @Nullable [] provenance) {}

    private final Memory memory;
    private final List<Page> pages = new ArrayList<>();
    private long newBytes;

    /** The range starts at a block. {@code earlier} is an image from the same start, to share pages with. */
    public MemoryImage(Memory memory, int start, int end, @Nullable MemoryImage earlier) {
        this.memory = memory;
        for (int from = start, to; from < end; from = to) {
            to = Math.min((from & -PAGE_SIZE) + PAGE_SIZE, wholeWords(end));
            Page before = pages.isEmpty() ? null : pages.getLast();
            Page old =
                    earlier != null && pages.size() < earlier.pages.size() ? earlier.pages.get(pages.size()) : before;
            long[] provenance = memory.provenance[from >> Memory.PAGE_BITS];
            pages.add(new Page(
                    from,
                    keep(memory.data, from >> 3, to >> 3, old == null ? null : old.data()),
                    keepShadow(from, to, old, before),
                    provenance == null
                            ? null
                            : keep(
                                    provenance,
                                    entry(from),
                                    entry(from) + (to - from) / 4,
                                    old == null ? null : old.provenance())));
        }
    }

    private long[] keep(long[] words, int from, int to, long @Nullable [] old) {
        if (old != null && Arrays.equals(words, from, to, old, 0, old.length)) return old;
        newBytes += (long) (to - from) * Long.BYTES;
        return Arrays.copyOfRange(words, from, to);
    }

    /** The pages of a large array all have the same shadow. */
    private char[] keepShadow(int from, int to, @Nullable Page old, @Nullable Page before) {
        for (Page other : new Page[] {before, old}) {
            if (other != null && Arrays.equals(memory.shadow, from, to, other.shadow(), 0, other.shadow().length))
                return other.shadow();
        }
        newBytes += (long) (to - from) * Character.BYTES;
        return Arrays.copyOfRange(memory.shadow, from, to);
    }

    /** Each word has two entries in its page of provenance. */
    private static int entry(int address) {
        return (address & (PAGE_SIZE - 1)) / 4;
    }

    private static int wholeWords(int address) {
        return (address + 7) & -Long.BYTES;
    }

    /** The size of what it does not share. */
    long newBytes() {
        return newBytes;
    }

    /** Puts back the whole words that it has between two addresses. */
    public void restore(int low, int high) {
        if (pages.isEmpty()) return;
        int first = Math.max((low >> Memory.PAGE_BITS) - (pages.getFirst().start() >> Memory.PAGE_BITS), 0);
        for (int index = first; index < pages.size() && pages.get(index).start() < high; index++) {
            Page page = pages.get(index);
            int from = wholeWords(Math.max(low, page.start()));
            int size = Math.min(high, page.start() + page.shadow().length) - from;
            int offset = from - page.start();
            if (size <= 0) continue;
            System.arraycopy(page.data(), offset >> 3, memory.data, from >> 3, size >> 3);
            memory.chunks.forget(from, size);
            System.arraycopy(page.shadow(), offset, memory.shadow, from, size);
            if (page.provenance() != null)
                System.arraycopy(page.provenance(), offset / 4, memory.page(from), entry(from), size / 4);
        }
    }
}
