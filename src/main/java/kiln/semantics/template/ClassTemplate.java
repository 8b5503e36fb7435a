package kiln.semantics.template;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.scope.Declared;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.source.Location;
import kiln.syntax.ClassKey;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeSpecifier;

/** [temp.class] */
public final class ClassTemplate extends SpecializableTemplate<TypeSpecifier.ClassDefinition, ClassEntity> {
    private final ClassKey key;
    private final Map<List<TemplateArgument>, Integer> writtenCounts = new HashMap<>();
    private final List<Declared> guides = new ArrayList<>(0);

    public ClassTemplate(
            String name,
            Entity owner,
            ClassKey key,
            Written<TemplateHeadSyntax> head,
            Object declaredBy,
            Location location) {
        super(name, owner, head, declaredBy, location);
        this.key = key;
    }

    public ClassKey key() {
        return key;
    }

    /** [temp.deduct.guide] The deduction guides that the program declares. */
    public List<Declared> guides() {
        return guides;
    }

    void noteDefaults(List<TemplateArgument> arguments, int writtenCount) {
        writtenCounts.putIfAbsent(arguments, writtenCount);
    }

    @Override
    public List<TemplateArgument> withoutDefaults(List<TemplateArgument> arguments) {
        return arguments.subList(0, writtenCounts.getOrDefault(arguments, arguments.size()));
    }
}
