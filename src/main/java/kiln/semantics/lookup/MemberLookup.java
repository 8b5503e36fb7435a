package kiln.semantics.lookup;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Template;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.classes.ClassFacts;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.VariableTemplate;
import kiln.syntax.Operator;

/** [class.member.lookup] Lookup in a class and its bases. */
public final class MemberLookup extends RuleSet {
    private final Set<String> templateNames = new HashSet<>();
    private final Set<String> variableTemplateNames = new HashSet<>();

    public MemberLookup(Rules rules) {
        super(rules);
    }

    public void note(Template member) {
        templateNames.add(member.name());
        if (member instanceof VariableTemplate) variableTemplateNames.add(member.name());
    }

    public boolean isVariableTemplateName(String name) {
        return variableTemplateNames.contains(name);
    }

    public boolean isTemplateName(String name) {
        return templateNames.contains(name);
    }

    public Found in(ClassEntity entity, String name, Filter filter) {
        return search(entity, name, Integer.MAX_VALUE, filter, false);
    }

    /** Unqualified lookup, which does not see into dependent bases [temp.dep]. */
    Found fromInside(Scope members, String name, int point, Filter filter) {
        // [temp.expl.spec] An explicitly specialised member is no template, so no base is dependent in it.
        return search(
                (ClassEntity) members.entity(), name, point, filter, members.isInstantiated() || members.isDependent());
    }

    private Found search(ClassEntity entity, String name, int point, Filter filter, boolean skipDependent) {
        if (name.equals(Operator.ASSIGN.functionName())) rules.specialMembers.declareImplicit(entity);
        List<Declared> found = filter.apply(entity.members().visible(name, point));
        boolean ambiguous = false;
        if (found.isEmpty()) {
            for (ClassEntity.Base base : entity.bases()) {
                if (skipDependent && base.dependent()) continue;
                Found inBase = search(base.entity(), name, Integer.MAX_VALUE, filter, false);
                List<Declared> others = inBase.declarations();
                if (others.isEmpty() || (!found.isEmpty() && dominates(found, others))) continue;
                boolean replaces = found.isEmpty() || dominates(others, found);
                ambiguous = replaces ? inBase.ambiguousBases() : !denoteTheSame(found, others);
                found = replaces ? others : Lookup.merge(found, others);
            }
        }
        return found.isEmpty() && skipDependent ? Found.NOTHING : new Found(found, entity, null, ambiguous);
    }

    private boolean dominates(List<Declared> first, List<Declared> second) {
        if (!(first.getFirst().home() instanceof ClassEntity inner)
                || !(second.getFirst().home() instanceof ClassEntity outer)) return false;
        return inner == outer || rules.hierarchy.derivesVirtually(inner, outer);
    }

    private static boolean denoteTheSame(List<Declared> first, List<Declared> second) {
        if (first.size() != second.size()) return false;
        for (int i = 0; i < first.size(); i++) {
            if (first.get(i).entity() != second.get(i).entity()) return false;
        }
        return true;
    }

    /** [class.conv.fct] The conversion functions of a class, with those of its bases that it does not hide. */
    public List<Declared> conversionFunctions(ClassEntity entity) {
        ClassFacts facts = rules.classes.facts(entity);
        if (facts.conversionFunctions != null) return facts.conversionFunctions;
        List<Declared> own = entity.members().all(Function.CONVERSION);
        List<Declared> all = new ArrayList<>(own);
        for (ClassEntity.Base base : entity.bases()) {
            for (Declared inherited : conversionFunctions(base.entity())) {
                if (!isHidden(inherited, own) && !all.contains(inherited)) all.add(inherited);
            }
        }
        List<Declared> gathered = List.copyOf(all);
        all.removeIf(declared -> !own.contains(declared) && isDominated(declared, gathered));
        if (entity.isComplete()) facts.conversionFunctions = all;
        return all;
    }

    /** A function of a virtual base is hidden on every path if it is on one. */
    private boolean isDominated(Declared inherited, List<Declared> all) {
        for (Declared other : all) {
            if (other.home() != inherited.home()
                    && dominates(List.of(other), List.of(inherited))
                    && isHidden(inherited, List.of(other))) return true;
        }
        return false;
    }

    private static boolean isHidden(Declared inherited, List<Declared> own) {
        for (Declared declared : own) {
            if (FunctionTemplate.prototypeOf(declared.entity()).type().result()
                    == FunctionTemplate.prototypeOf(inherited.entity()).type().result()) return true;
        }
        return false;
    }
}
