package kiln.bake;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kiln.model.Definitions;
import kiln.model.EmbeddedFile;
import kiln.model.Evaluation;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.value.Constant;
import kiln.source.Tokens;

/**
 * Finds the evaluations that may read a large embedded array. If all of them are baked, however light they are, the compiler need
 * never parse the array.
 */
final class EmbedReaders {
    /** Up to this many bytes, a list of numbers takes the compiler under half a second. */
    static final int LARGEST_LISTED = 1 << 18;

    /** An array's value, and the evaluations since the first one that may have looked at it. */
    private record Watch(Evaluation.Success value, List<EvaluationLog.Entry> suspects) {}

    private final Definitions definitions;
    private final Map<Variable, Watch> watched = new LinkedHashMap<>();

    EmbedReaders(Definitions definitions) {
        this.definitions = definitions;
    }

    void note(EvaluationLog.Entry entry) {
        Evaluation.Success result = entry.result();
        if (entry.subject() instanceof Variable variable && isLargeArray(variable)) {
            watched.putIfAbsent(variable, new Watch(result, new ArrayList<>()));
            return;
        }
        if (watched.isEmpty()) return;
        for (Watch watch : watched.values()) {
            // A heavy result may have come from the cache, whose state must not change what is baked.
            if (watch.value.result().hasBeenAskedFor() || !watch.suspects.isEmpty() || result.isHeavy())
                watch.suspects.add(entry);
        }
    }

    private static boolean isLargeArray(Variable variable) {
        return variable.initializer() instanceof Expression.Literal(Constant.PackedArray packed, var _, var _)
                && packed.bytes().length > LARGEST_LISTED;
    }

    List<EvaluationLog.Entry> of(Variable array, Tokens tokens) {
        if (!array.isPotentiallyConstant() || !(watched.get(array) instanceof Watch watch)) return List.of();
        var reach = new Reach(
                definitions, tokens, node -> node == array || (EmbeddedFile.isArray(array) && isEmbedCall(node)));
        return watch.suspects.stream()
                .filter(suspect -> reach.find(suspect) != null)
                .toList();
    }

    private static boolean isEmbedCall(Object node) {
        return node instanceof Expression.BuiltinCall call && call.name().equals(EmbeddedFile.BUILTIN);
    }
}
