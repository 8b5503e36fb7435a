package kiln.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages a C++ file a few tokens at a time. Directives stay whole, so that the damage reaches the parser. */
final class TokenMutator {
    private static final Pattern TOKEN = Pattern.compile("""
            (?m)^\\#.* | //.* | \\n | \\w*"(?:\\\\.|[^"\\\\\\n])*+"\\w* | \\d[\\w.']* | \\w*'(?:\\\\.|[^'\\\\\\n])++'\\w* | \\w+
            | \\.\\.\\. | <=> | ->\\*? | :: | \\+\\+ | -- | && | \\|\\| | (?:<<|>>|[-+*/%&|^<>=!])=? | \\S
            """, Pattern.COMMENTS);

    private final List<String> original;

    TokenMutator(List<String> lines) {
        original = TOKEN.matcher(String.join("\n", lines))
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("//"))
                .toList();
    }

    String mutate(Random random) {
        List<String> tokens = new ArrayList<>(original);
        for (int left = random.nextInt(4) == 0 ? 3 : 1; left > 0; left--) {
            int place = placeIn(tokens, random);
            int end = Math.min(tokens.size(), place + 1 + random.nextInt(4));
            switch (random.nextInt(10)) {
                case 0 -> tokens.remove(place);
                case 1 -> tokens.subList(place, end).removeIf(TokenMutator::isCode);
                case 2 -> Collections.swap(tokens, place, end - 1);
                case 3 -> Collections.swap(tokens, place, placeIn(tokens, random));
                case 4 -> tokens.addAll(place, List.copyOf(tokens.subList(place, end)));
                case 5 -> tokens.add(place, tokens.get(placeIn(tokens, random)));
                default -> replaceWord(tokens, random);
            }
        }
        return String.join(" ", tokens) + "\n";
    }

    /** One word in place of another often still parses, and so tests the rules behind the parser. */
    private static void replaceWord(List<String> tokens, Random random) {
        List<String> words = tokens.stream().filter(TokenMutator::isWord).toList();
        int place = placeIn(tokens, random);
        while (place > 0 && !isWord(tokens.get(place))) place--;
        if (isWord(tokens.get(place))) tokens.set(place, words.get(random.nextInt(words.size())));
    }

    private static int placeIn(List<String> tokens, Random random) {
        int place = random.nextInt(tokens.size());
        while (place > 0 && !isCode(tokens.get(place))) place--;
        return place;
    }

    private static boolean isCode(String token) {
        return !token.startsWith("#") && !token.equals("\n");
    }

    private static boolean isWord(String token) {
        return Character.isJavaIdentifierPart(token.charAt(0));
    }
}
