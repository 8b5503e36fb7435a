package kiln.machine;

/** [dcl.stc] The mutable members within unions, which {@link Lifetimes#protect} cannot tell from the rest of a union. */
public final class MutableMembers {
    private MutableMembers() {}

    public static boolean areInUnions(Shape shape) {
        if (shape.views() == 1) return false;
        for (Run run : shape.runs()) {
            if (!(run.leaf() instanceof Shape.Union union)) continue;
            for (Shape.Member member : union.members()) {
                if (member.isMutable() || member.shape().hasMutable() || areInUnions(member.shape())) return true;
            }
        }
        return false;
    }

    /** Makes those of a const object writable again. */
    public static void unprotect(Machine machine, long id, int address, Shape shape) {
        for (Run run : shape.runs()) {
            if (!run.isMutable() && !(run.leaf() instanceof Shape.Union)) continue;
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride()) {
                if (run.isMutable()) machine.lifetimes.unprotect(at, run.leaf());
                else unprotectActive(machine, id, at, (Shape.Union) run.leaf());
            }
        }
    }

    private static void unprotectActive(Machine machine, long id, int address, Shape.Union union) {
        int active = machine.unions.activeMember(id, address, union);
        if (active == Unions.NO_MEMBER) return;
        Shape.Member member = union.members().get(active);
        if (member.isMutable()) machine.lifetimes.unprotect(address, member.shape());
        else unprotect(machine, id + Pointers.viewStep(member.view()), address, member.shape());
    }
}
