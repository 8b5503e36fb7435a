package kiln.model.type;

/** [dcl.mptr] */
public final class MemberPointerType extends Type {
    private final Type owner;
    private final Type member;

    private MemberPointerType(Type owner, Type member) {
        super(owner.isDependent() || member.isDependent(), Math.max(owner.age(), member.age()));
        this.owner = owner;
        this.member = member;
    }

    public static MemberPointerType of(Type owner, Type member) {
        return owner.intern(member, new MemberPointerType(owner, member));
    }

    public Type owner() {
        return owner;
    }

    public Type member() {
        return member;
    }
}
