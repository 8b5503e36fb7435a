package kiln.semantics.classes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.type.ClassType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.source.Location;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [class.derived], [conv.ptr] Paths from classes to their bases, and conversions along them. */
public final class Hierarchy extends RuleSet {
    private final Set<TypeSpecifier.BaseSyntax> dependentBases = Collections.newSetFromMap(new IdentityHashMap<>());

    public Hierarchy(Rules rules) {
        super(rules);
    }

    void noteDependent(TypeSpecifier.BaseSyntax base) {
        dependentBases.add(base);
    }

    boolean isDependent(TypeSpecifier.BaseSyntax base) {
        return dependentBases.contains(base);
    }

    public static ClassEntity.@Nullable Base directBase(ClassEntity derived, ClassEntity wanted) {
        for (ClassEntity.Base base : derived.bases()) {
            if (base.entity() == wanted) return base;
        }
        return null;
    }

    /** Whether one type is a class derived from the other. This instantiates the derived class. */
    public boolean isDerived(Type derived, Type base, Location location) {
        if (!(derived.unqualified() instanceof ClassType one)
                || !(base.unqualified() instanceof ClassType other)
                || one == other) return false;
        rules.classes.complete(one.entity(), location);
        return one.entity().derivesFrom(other.entity());
    }

    public boolean isSameOrDerived(Type derived, Type base, Location location) {
        return derived.unqualified() == base.unqualified() || isDerived(derived, base, location);
    }

    /** Whether a path to the base passes through a virtual base. */
    public boolean derivesVirtually(ClassEntity derived, ClassEntity wanted) {
        for (ClassEntity.Base base : derived.bases()) {
            if (base.isVirtual() ? base.entity().isOrDerivesFrom(wanted) : derivesVirtually(base.entity(), wanted))
                return true;
        }
        return false;
    }

    /** One path for each distinct subobject of the base's type. */
    private static List<List<ClassEntity.Base>> paths(ClassEntity derived, ClassEntity wanted) {
        List<List<ClassEntity.Base>> found = new ArrayList<>(1);
        collect(derived, wanted, new ArrayList<>(), new ArrayList<>(0), found);
        return found;
    }

    private static void collect(
            ClassEntity from,
            ClassEntity wanted,
            List<ClassEntity.Base> path,
            List<ClassEntity> virtualBases,
            List<List<ClassEntity.Base>> found) {
        if (from == wanted) {
            found.add(List.copyOf(path));
            return;
        }
        for (ClassEntity.Base base : from.bases()) {
            if (base.isVirtual() && virtualBases.contains(base.entity())) continue;
            if (base.isVirtual()) virtualBases.add(base.entity());
            path.add(base);
            collect(base.entity(), wanted, path, virtualBases, found);
            path.removeLast();
        }
    }

    /** The path to an unambiguous base, which must also be accessible unless the check is waived. */
    public List<ClassEntity.Base> path(ClassEntity derived, ClassEntity base, boolean checkAccess, Site site) {
        List<List<ClassEntity.Base>> paths = paths(derived, base);
        if (paths.size() != 1)
            throw (paths.isEmpty() ? Problem.NOT_A_BASE : Problem.AMBIGUOUS_BASE).at(site.location(), base, derived);
        if (checkAccess && !rules.access.isAccessibleBase(derived, base, site.scope()))
            throw Problem.INACCESSIBLE_BASE.at(site.location(), base, derived);
        return paths.getFirst();
    }

    private static ClassEntity classOf(Expression operand) {
        return (operand.type().isPointer() ? operand.type().pointee() : operand.type()).asClass();
    }

    /** Converts a glvalue, or a pointer prvalue, to a base class, keeping its qualifiers. */
    public Expression toBase(Expression operand, ClassEntity base, boolean checkAccess, Site site) {
        return classOf(operand) == base ? operand : along(operand, path(classOf(operand), base, checkAccess, site));
    }

    public Expression toBaseUnchecked(Expression operand, ClassEntity base) {
        return classOf(operand) == base
                ? operand
                : along(operand, paths(classOf(operand), base).getFirst());
    }

    public static Expression along(Expression operand, List<ClassEntity.Base> path) {
        return new Expression.ConvertClass(
                operand,
                classOf(operand),
                path,
                true,
                retyped(operand, path.getLast().entity()),
                operand.category(),
                operand.location());
    }

    /** [expr.static.cast] The inverse of {@link #toBase}. */
    public Expression toDerived(Expression operand, ClassEntity derived, boolean checkAccess, Site site) {
        List<ClassEntity.Base> path = nonVirtualPath(derived, classOf(operand), checkAccess, site);
        return new Expression.ConvertClass(
                operand, derived, path, false, retyped(operand, derived), operand.category(), site.location());
    }

    public List<ClassEntity.Base> nonVirtualPath(
            ClassEntity derived, ClassEntity base, boolean checkAccess, Site site) {
        if (derivesVirtually(derived, base)) throw Problem.THROUGH_VIRTUAL_BASE.at(site.location(), base, derived);
        return path(derived, base, checkAccess, site);
    }

    private static Type retyped(Expression operand, ClassEntity entity) {
        Type type = operand.type();
        return type.isPointer()
                ? entity.type().with(type.pointee().qualifiers()).pointer()
                : entity.type().with(type.qualifiers());
    }
}
