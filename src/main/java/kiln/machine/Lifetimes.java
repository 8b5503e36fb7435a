package kiln.machine;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** [basic.life] Operations on whole objects. Pointers must already have passed {@link Machine#checkAccess}. */
public class Lifetimes {
    private final Memory memory;
    private final Blocks blocks;
    private final Subobjects subobjects;
    private final Unions unions;
    private final Faults faults;
    private final EmptyObjects empties;
    private final BitSet frozen = new BitSet();

    public Lifetimes(
            Memory memory, Blocks blocks, Subobjects subobjects, Unions unions, Faults faults, EmptyObjects empties) {
        this.memory = memory;
        this.blocks = blocks;
        this.subobjects = subobjects;
        this.unions = unions;
        this.faults = faults;
        this.empties = empties;
    }

    /** Begins an uninitialised variable or temporary, and gives its id. {@link Blocks#end} ends it. */
    public long begin(Origin origin, int site) {
        long id = blocks.take(origin, site);
        if (origin.postponesStamp) unions.stampAllButChunks(id, blocks.address(id), origin.shape());
        else unions.stampWhole(id, blocks.address(id), origin.shape());
        return id;
    }

    /** Makes uninitialised whatever part of a postponed stamp has not been overwritten by a whole array's copy or zeroing. */
    public void finishStamp(int address, Shape shape) {
        for (Run run : shape.runs()) {
            if (run.isLarge()) memory.chunks.finishStamp(address + run.offset(), run);
        }
    }

    /** Makes every scalar uninitialised and leaves every union without an active member. Nothing is checked. */
    public void stamp(long id, int address, Shape shape) {
        unions.stamp(id, address, shape);
    }

    /** [expr.new] Begins an uninitialised object in existing storage, activating the union members around it. */
    public void create(long id, int address, Shape shape, int site) {
        Run[] runs = shape.runs();
        boolean ready = runs.length > 0 && memory.isWritable(id, address + runs[0].offset());
        if (!ready && !isVacant(id, address, runs)) prepare(id, address, shape, site);
        unions.stamp(id, address, shape);
        empties.renew(id, address, shape);
    }

    /** [intro.object], [class.union] Checks that creating an object needs no object around it begun. */
    public void checkEnclosingAlive(long id, int address, Shape shape, int site) {
        if (!blocks.isLive(id)) return;
        Subobjects.Step step = unions.firstInactive(id, address, shape);
        if (step != null
                && step.container() instanceof Shape.Union union
                && union.members().get(step.index()).shape() != shape) {
            throw faults.absent(id, address, shape, site);
        }
        if (subobjects.route(id, address, shape) instanceof Route route
                && route.around != null
                && !isPresent(id, address + route.aroundOffset, route.around))
            throw faults.absent(id, address + route.aroundOffset, route.around, site);
    }

    private boolean isVacant(long id, int address, Run[] runs) {
        if (Pointers.view(id) != 0) return false;
        return runs.length == 0 || Cells.isVacant(memory.cell(address + runs[0].offset()));
    }

    /** Makes storage that holds no writable object of this shape (null: a scalar) ready for one. */
    void prepare(long id, int address, @Nullable Shape shape, int site) {
        if (isFrozen(id)) throw Problem.OUTSIDE_MODIFIED.at(site, blocks.origin(id));
        // A short string begins its buffer by assigning to it; no other member of a union begins so.
        if (shape == null
                && unions.firstInactive(id, address, null) instanceof Subobjects.Step step
                && step.container() instanceof Shape.Union union
                && !(union.members().get(step.index()).shape() instanceof Shape.Array))
            throw faults.absent(id, address, null, site);
        if (Pointers.view(id) != 0 && !unions.activatePath(id, address, shape)) {
            throw faults.constModified(id, address, shape, site);
        }
        if (shape == null) {
            checkReplaceable(id, address, site);
            return;
        }
        for (Run run : shape.runs()) {
            if (run.leaf() instanceof Shape.Union union) {
                if (!run.isConst() && unions.isConst(id, address + run.offset(), union)) {
                    throw faults.constModified(id, address, shape, site);
                }
            } else if (!run.isConst()) {
                checkReplaceable(id, address + run.offset(), site);
            }
        }
    }

    private void checkReplaceable(long id, int address, int site) {
        char cell = memory.cell(address);
        if (cell == Cells.MUTABLE || Cells.isUnsetConst(cell) || (cell & Cells.READY) == Cells.INITIALISED) {
            throw faults.unwritable(id, address, site);
        }
    }

    /** [class.union] What assigning to a member does first: begins it, uninitialised, unless it is active already. */
    public void activate(long id, int address, Shape.Union union, int index, int site) {
        if (!unions.isActive(id, address, union, index)) switchMember(id, address, union, index, site);
    }

    private void switchMember(long id, int address, Shape.Union union, int index, int site) {
        if (unions.firstInactive(id, address, union) != null
                || memory.cell(address) == Cells.MUTABLE
                || unions.isAbsent(address, union)) {
            throw faults.absent(id, address, union, site);
        }
        if (unions.isConst(id, address, union)) throw faults.constModified(id, address, union, site);
        unions.switchTo(id, address, union, index);
    }

    /** [dcl.init] Zero-initialises an object. */
    public void zero(long id, int address, Shape shape) {
        for (Run run : shape.runs()) {
            if (run.isDenseNumbers()) {
                memory.setCells(address + run.offset(), run, (char) id);
                memory.zeroData(address + run.offset(), run.count() * run.stride());
                continue;
            }
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride()) {
                if (run.leaf() instanceof Shape.Cell cell) zeroScalar(id, at, cell.scalar());
                else zeroUnion(id, at, (Shape.Union) run.leaf());
            }
        }
    }

    private void zeroScalar(long id, int address, Scalar type) {
        memory.markInitialised(id, address);
        if (type == Scalar.POINTER) {
            memory.writePointer(address, 0, 0, 0);
        } else if (type == Scalar.WIDE) {
            memory.write64(address, 0);
            memory.write64(address + 8, 0);
        } else {
            memory.writeNumber(type, address, 0);
        }
    }

    private void zeroUnion(long id, int address, Shape.Union union) {
        if (union.members().isEmpty()) return;
        Shape.Member first = union.members().getFirst();
        unions.switchTo(id, address, union, 0);
        zero(id + Pointers.viewStep(first.view()), address, first.shape());
    }

    /** Makes a const object read-only once it is constructed, apart from its mutable members. */
    public void protect(int address, Shape shape) {
        if (shape.images() instanceof ShadowImages images && images.tryProtect(memory, address)) return;
        setProtection(address, shape, true);
    }

    /** [class.dtor] Makes a const object writable for its destructor, apart from its const members. */
    public void unprotect(int address, Shape shape) {
        setProtection(address, shape, false);
    }

    /** [expr.const] Makes a static object read-only for all later evaluations, and hides its mutable members. */
    public void freeze(long id, int address, Shape shape) {
        protect(address, shape);
        hideMutable(address, shape);
        markFrozen(id);
    }

    /** [expr.const] Mutable members are out of reach of later evaluations, that of the object's destructor included. */
    public void hideMutable(int address, Shape shape) {
        for (Run run : shape.runs()) {
            if (!run.isMutable()) continue;
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride()) {
                memory.clear(at, run.leaf().size());
                memory.setCell(at, Cells.MUTABLE);
            }
        }
    }

    public final void markFrozen(long id) {
        frozen.set(Pointers.slot(id));
    }

    public boolean isFrozen(long id) {
        return frozen.get(Pointers.slot(id));
    }

    private void setProtection(int address, Shape shape, boolean readOnly) {
        for (Run run : shape.runs()) {
            if (readOnly ? run.isMutable() : run.isConst()) continue;
            int start = address + run.offset();
            if (run.isDenseNumbers() && memory.chunks.allAre(start, run.count(), run.stride(), memory.cell(start), 0)) {
                memory.setCells(start, run, withProtection(memory.cell(start), readOnly));
                continue;
            }
            if (run.leaf() instanceof Shape.Cell) {
                setProtection(start, run.count(), run.stride(), readOnly);
                continue;
            }
            for (int i = 0; i < run.count(); i++)
                setUnionProtection(start + i * run.stride(), run.leaf().size(), readOnly);
        }
    }

    private void setUnionProtection(int address, int size, boolean readOnly) {
        for (int at = address; at < address + size; at++) {
            char cell = Cells.withoutUnsetConst(memory.cell(at));
            boolean isUnset = (cell & Cells.READY) == Cells.WRITABLE;
            memory.setCell(at, readOnly && isUnset ? Cells.unsetConst(cell) : withProtection(cell, readOnly));
        }
    }

    private void setProtection(int address, int count, int stride, boolean readOnly) {
        for (int i = 0, at = address; i < count; i++, at += stride)
            memory.setCell(at, withProtection(memory.cell(at), readOnly));
    }

    private static char withProtection(char cell, boolean readOnly) {
        if (readOnly && cell == Cells.WRITABLE) return Cells.UNSET_CONST;
        if (!readOnly && Cells.isUnsetConst(cell)) return Cells.withoutUnsetConst(cell);
        return (cell & Cells.INITIALISED) == 0
                ? cell
                : (char) (readOnly ? cell & ~Cells.WRITABLE : cell | Cells.WRITABLE);
    }

    /** Checks that an object is within its lifetime, unless it is a dormant static object. */
    public void require(long id, int address, Shape shape, int site) {
        if (!blocks.isLive(id)) return;
        if (!isPresent(id, address, shape)) throw faults.absent(id, address, shape, site);
        // An empty object ends with the class around it, unless a scalar at its address shows that to be alive.
        if (shape.runs().length == 0
                && !Cells.isPresent(memory.cell(address))
                && blocks.origin(id).shape() != shape
                && subobjects.route(id, address, shape) instanceof Route route
                && route.holder != null
                && !(blocks.origin(id).postponesStamp && route.holder.hasLargeArray()))
            require(id, address + route.holderOffset, route.holder, site);
    }

    /** Whether any part of an object is within its lifetime. */
    public boolean isPresent(long id, int address, Shape shape) {
        if (shape.runs().length == 0 && empties.state(id, address, shape) != Cells.READY) return false;
        boolean hasScalars = false;
        for (Run run : shape.runs()) {
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride()) {
                char first = memory.cell(at);
                char cell = run.leaf() instanceof Shape.Union union
                        ? unions.firstCell(at, union)
                        : Cells.withoutUnsetConst(first);
                if (Cells.isWithin(cell, id, run.leaf().views())
                        || Cells.isHidden(first, Cells.VOLATILE)
                        || Cells.lacksOnlyPartOf(first, shape)) return true;
                hasScalars |=
                        run.leaf() instanceof Shape.Union union ? unions.isAbsent(at, union) : cell != Cells.MUTABLE;
            }
        }
        return !hasScalars && unions.firstInactive(id, address, shape) == null;
    }

    /** Ends an object's lifetime but keeps its storage. */
    public void destroy(int address, Shape shape) {
        for (Run run : shape.runs()) {
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride()) {
                if (run.leaf() instanceof Shape.Union union) unions.destroy(at, union, shape);
                else memory.setCell(at, Cells.destroyed(shape));
            }
        }
    }

    /** Trivial copy construction or assignment. [basic.indet] Only unsigned bytes may be uninitialised, and stay so. */
    public void copy(long targetId, int target, long sourceId, int source, Shape shape, boolean assigns, int site) {
        if (copyWhole(targetId, target, sourceId, source, shape)) return;
        for (Run run : shape.runs()) {
            if (copyInBulk(targetId, target + run.offset(), sourceId, source + run.offset(), run, assigns)) continue;
            for (int offset = run.offset(); offset < run.end(); offset += run.stride()) {
                int to = target + offset;
                int from = source + offset;
                if (run.leaf() instanceof Shape.Cell cell) {
                    if (copyState(targetId, to, sourceId, from, cell.scalar(), assigns, site)) {
                        memory.copyValue(cell.scalar(), to, from);
                        if (run.isConst()) memory.markConst(targetId, to);
                    }
                } else {
                    copyUnion(targetId, to, sourceId, from, (Shape.Union) run.leaf(), assigns, site);
                }
            }
        }
    }

    private boolean copyWhole(long targetId, int target, long sourceId, int source, Shape shape) {
        ShadowImages images = shape.images();
        if (images == null || Pointers.view(targetId | sourceId) != 0 || !images.tryCopy(memory, target, source))
            return false;
        memory.copyData(target, source, shape.size());
        if (!shape.hasPointers()) return true;
        for (Run run : shape.runs()) {
            if (((Shape.Cell) run.leaf()).scalar() != Scalar.POINTER) continue;
            for (int at = run.offset(); at < run.end(); at += run.stride())
                memory.copyProvenance(target + at, source + at);
        }
        return true;
    }

    /** Copies an array of numbers at once, if it is wholly initialised. */
    private boolean copyInBulk(long targetId, int target, long sourceId, int source, Run run, boolean assigns) {
        if (!run.isDenseNumbers()) return false;
        if (!memory.allHave(sourceId, source, run, Cells.WRITABLE)) return false;
        if (!assigns || !memory.allHave(targetId, target, run, 0)) {
            if (assigns && !memory.allHave(targetId, target, run, Cells.INITIALISED)) return false;
            memory.setCells(target, run, withProtection((char) targetId, run.isConst()));
        }
        memory.copyData(target, source, run.count() * run.stride());
        return true;
    }

    /** Checks the copy of one scalar and copies its state. True if it is initialised, so that its value must follow. */
    private boolean copyState(
            long targetId, int target, long sourceId, int source, Scalar type, boolean assigns, int site) {
        boolean initialised = memory.isReadable(sourceId, source);
        if (!initialised && (type != Scalar.U8 || !isUninitialised(sourceId, source)))
            throw faults.unreadable(sourceId, source, site);
        if (assigns && !memory.isWritable(targetId, target)) throw faults.unwritable(targetId, target, site);
        memory.setCell(target, initialised ? (char) targetId : Cells.uninitialised(targetId));
        return initialised;
    }

    /** [class.copy.ctor] A union is copied as its object representation, with whichever member is active. */
    public void copyUnion(
            long targetId, int target, long sourceId, int source, Shape.Union union, boolean assigns, int site) {
        checkUnion(sourceId, source, union, site);
        if (assigns) {
            checkUnion(targetId, target, union, site);
            if (unions.isConst(targetId, target, union)) throw faults.constModified(targetId, target, union, site);
        }
        empties.renew(targetId, target, union);
        int shift = (char) targetId - (char) sourceId;
        // A chunk's summary says nothing of the cells in unions.
        char[] shadow = memory.shadow;
        for (int i = 0; i < union.size(); i++) {
            char cell = shadow[source + i];
            if (cell != Cells.RAW) {
                cell = Cells.withoutUnsetConst(cell);
                cell = Cells.isPresent(cell) ? (char) ((cell + shift) | Cells.WRITABLE) : Cells.RAW;
            }
            shadow[target + i] = cell;
        }
        if (union.hasPointers()) memory.copyBytes(target, source, union.size());
        else memory.copyData(target, source, union.size());
    }

    private void checkUnion(long id, int address, Shape.Union union, int site) {
        if (Cells.isWithin(unions.firstCell(address, union), id, union.views())) return;
        if (memory.cell(address) == Cells.MUTABLE
                || unions.isAbsent(address, union)
                || unions.firstInactive(id, address, union) != null) {
            throw faults.absent(id, address, union, site);
        }
    }

    /** For a scalar that is not readable: whether it is within its lifetime all the same. */
    public boolean isUninitialised(long id, int address) {
        return memory.isWritable(id, address) || memory.cell(address) == Cells.unsetConst((char) id);
    }
}
