package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Scalar;
import kiln.machine.program.CellAccess;
import org.jspecify.annotations.Nullable;

/** What is known of memory at one point of a numbered graph: which blocks are live, and what some cells hold. */
final class Knowledge {
    /** The oldest facts are dropped beyond this, which bounds the cost of each step. */
    private static final int MOST_FACTS = 48;

    /** A block that has passed a check. Unless it {@code isAccessible}, it may still be dormant. */
    record Live(Node block, boolean isAccessible) {}

    /** A cell that is initialised, at an offset and view from {@code base}, which points into {@code block}. */
    record Content(
            Node base,
            Node block,
            int offset,
            int view,
            Scalar type,
            Node value,
            boolean isWritable,
            @Nullable CellAccess access) {
        boolean isAt(Node pointer, int otherOffset, int otherView, Scalar otherType) {
            return offset == otherOffset && view == otherView && type == otherType && base.isSame(pointer);
        }
    }

    private final List<Live> lives;
    private final List<Content> contents;

    Knowledge() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    private Knowledge(List<Live> lives, List<Content> contents) {
        this.lives = lives;
        this.contents = contents;
    }

    boolean isEmpty() {
        return lives.isEmpty() && contents.isEmpty();
    }

    Knowledge copy() {
        return new Knowledge(new ArrayList<>(lives), new ArrayList<>(contents));
    }

    @Nullable
    Live live(Node block) {
        for (int i = lives.size() - 1; i >= 0; i--) {
            if (lives.get(i).block().isSame(block)) return lives.get(i);
        }
        return null;
    }

    @Nullable
    Content content(Node base, int offset, int view, Scalar type) {
        for (int i = contents.size() - 1; i >= 0; i--) {
            if (contents.get(i).isAt(base, offset, view, type)) return contents.get(i);
        }
        return null;
    }

    void learnLive(Node block, boolean isAccessible) {
        if (lives.size() == MOST_FACTS) lives.removeFirst();
        lives.add(new Live(block, isAccessible));
    }

    void learn(Node access, Node value, boolean isWritable) {
        if (contents.size() == MOST_FACTS) contents.removeFirst();
        Node base = access.input(0);
        contents.add(new Content(
                base,
                Provenance.block(base),
                access.offset,
                access.view,
                access.type,
                value,
                isWritable,
                access.access));
    }

    /** Keeps what also holds on another way into a block. */
    void meet(Knowledge other) {
        for (int i = lives.size() - 1; i >= 0; i--) {
            Live theirs = other.live(lives.get(i).block());
            if (theirs == null) lives.remove(i);
            else if (!theirs.isAccessible()) lives.set(i, theirs);
        }
        for (int i = contents.size() - 1; i >= 0; i--) {
            Content ours = contents.get(i);
            Content theirs = other.content(ours.base(), ours.offset(), ours.view(), ours.type());
            if (theirs == null || !theirs.value().isSame(ours.value())) contents.remove(i);
            else if (!theirs.isWritable()) contents.set(i, theirs);
        }
    }

    /** Forgets whatever a node may change. */
    void forgetEffects(Node node) {
        switch (node.opcode) {
            case STORE, PUT, OVERWRITE -> {
                if (node.mode() == Operation.StoreMode.ASSIGN_OR_CREATE) forgetUnions();
                if (node.access == null) forgetCell(node);
                else forgetBytes(node);
            }
            case LIFETIME -> {
                Operation.Lifetime lifetime = (Operation.Lifetime) node.detail;
                if (lifetime.event() == Operation.Event.CREATE) forgetUnions();
                if (lifetime.event() != Operation.Event.REQUIRE) forgetBlock(node.input(0));
            }
            case COPY, ACTIVATE -> forgetBlock(node.input(0));
            case END -> forgetLife(Provenance.block(node.input(0)));
            case FREE -> forgetHeapLives();
            case CALL, CALL_INDIRECT, INVOKE -> {
                if (node.opcode == Opcode.INVOKE && node.intrinsic().onlyReads()) return;
                contents.clear();
                forgetHeapLives();
            }
            default -> {}
        }
    }

    /** Cells of different types overlap only in unions, where a store needs its member to be active already. */
    private void forgetCell(Node store) {
        Node base = store.input(0);
        Node block = Provenance.block(base);
        boolean initialises =
                store.mode() == Operation.StoreMode.INITIALISE || store.mode() == Operation.StoreMode.INITIALISE_CONST;
        for (int i = contents.size() - 1; i >= 0; i--) {
            Content content = contents.get(i);
            boolean mayOverlap = content.base().isSame(base)
                    ? content.offset() == store.offset
                    : content.type().size() == store.type.size() && Provenance.mayShareBlock(content.block(), block);
            if (mayOverlap && (initialises || haveOneKind(content.type(), store.type))) contents.remove(i);
        }
    }

    /** In a program, a store of any type may change any other, or retype it so that the next read fails. */
    private void forgetBytes(Node store) {
        Node base = store.input(0);
        Node block = Provenance.block(base);
        for (int i = contents.size() - 1; i >= 0; i--) {
            Content content = contents.get(i);
            boolean mayOverlap = content.base().isSame(base)
                    ? content.offset() < store.offset + store.type.size()
                            && store.offset < content.offset() + content.type().size()
                    : Provenance.mayShareBlock(content.block(), block);
            if (mayOverlap) contents.remove(i);
        }
    }

    private static boolean haveOneKind(Scalar first, Scalar second) {
        return RegisterKind.of(first) == RegisterKind.of(second);
    }

    /** Beginning a lifetime may end that of another member of any union around it. */
    private void forgetUnions() {
        for (int i = contents.size() - 1; i >= 0; i--) {
            Node block = contents.get(i).block();
            if (block.opcode != Opcode.BEGIN || block.origin().shape().views() > 1) contents.remove(i);
        }
    }

    private void forgetBlock(Node pointer) {
        Node block = Provenance.block(pointer);
        for (int i = contents.size() - 1; i >= 0; i--) {
            if (Provenance.mayShareBlock(contents.get(i).block(), block)) contents.remove(i);
        }
    }

    private void forgetLife(Node block) {
        for (int i = lives.size() - 1; i >= 0; i--) {
            if (Provenance.mayShareBlock(lives.get(i).block(), block)) lives.remove(i);
        }
    }

    private void forgetHeapLives() {
        for (int i = lives.size() - 1; i >= 0; i--) {
            Node block = lives.get(i).block();
            if (block.opcode != Opcode.BEGIN && !block.isConstant()) lives.remove(i);
        }
    }
}
