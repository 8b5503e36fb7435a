package kiln.present;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.Definitions;
import kiln.model.TranslationUnit;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Statement;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** Finds the variables with static or thread storage that the user's files define. */
public final class StaticVariables {
    private final Definitions definitions;
    private final Tokens tokens;
    private final Set<Entity> visited = new HashSet<>();
    private final List<Variable> found = new ArrayList<>();

    private StaticVariables(Definitions definitions, Tokens tokens) {
        this.definitions = definitions;
        this.tokens = tokens;
    }

    /** In the order of their declarations. Of those in templates, only the ones that were constant-initialised are known. */
    public static List<Variable> of(TranslationUnit unit, Definitions definitions, Tokens tokens) {
        var search = new StaticVariables(definitions, tokens);
        search.visit(unit.global());
        for (TranslationUnit.Evaluated evaluated : List.copyOf(unit.evaluated())) {
            if (evaluated instanceof TranslationUnit.Initialized initialized) search.visit(initialized.variable());
        }
        search.found.sort(
                Comparator.comparingInt(variable -> variable.location().index()));
        return search.found;
    }

    private void visit(Entity entity) {
        boolean isUsers = entity.location().isKnown() && !tokens.isInSystemHeader(entity.location());
        if (!(isUsers || entity instanceof Namespace) || !visited.add(entity)) return;
        switch (entity) {
            case Namespace namespace -> visit(namespace.members());
            case ClassEntity named when !named.isPattern() -> visit(named.members());
            case Function function
            when function.definition() != null && !function.is(Function.Trait.INSTANTIATED) -> {
                if (definitions.body(function) instanceof FunctionBody body) visit(body.statement());
            }
            case Variable variable
            when !variable.isAutomatic() && variable.initializer() != null -> found.add(variable);
            default -> {}
        }
    }

    private void visit(NameTable members) {
        for (String name : List.copyOf(members.names())) {
            for (Declared declared : List.copyOf(members.all(name))) visit(declared.entity());
        }
    }

    private void visit(@Nullable Statement statement) {
        switch (statement) {
            case Statement.Declare declaration -> visit(declaration.variable());
            case Statement.Block block -> block.statements().forEach(this::visit);
            case Statement.If choice -> {
                visit(choice.then());
                visit(choice.otherwise());
            }
            case Statement.IfConsteval choice -> visit(choice.otherwise());
            case Statement.Loop loop -> visit(loop.body());
            case Statement.DoLoop loop -> visit(loop.body());
            case Statement.Switch choice -> visit(choice.body());
            case Statement.Try attempt -> {
                visit(attempt.body());
                for (Statement.Handler handler : attempt.handlers()) visit(handler.body());
            }
            case null, default -> {}
        }
    }
}
