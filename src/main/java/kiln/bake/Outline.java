package kiln.bake;

import kiln.source.IntList;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.source.Tokens;

/** Places between the declarations at namespace scope, where one more can be put. The end of a function is not always among them. */
final class Outline {
    /** The first tokens of declarations, in order. */
    private final IntList starts = new IntList();

    private final Tokens tokens;

    Outline(Tokens tokens) {
        this.tokens = tokens;
        starts.add(0);
        int depth = 0;
        boolean isNamespace = false;
        for (int token = 0; token < tokens.size() - 1; token++) {
            TokenKind kind = tokens.kind(token);
            if (depth == 0 && kind == TokenKind.NAMESPACE) isNamespace = true;
            boolean opensScope = kind == TokenKind.LEFT_BRACE && (isNamespace || isLinkage(token - 2));
            if (depth == 0 && (opensScope || kind == TokenKind.SEMICOLON || kind == TokenKind.RIGHT_BRACE)) {
                starts.add(token + 1);
                isNamespace = false;
                continue;
            }
            depth += TokenEditor.nesting(kind);
            if (depth == 0 && kind == TokenKind.RIGHT_BRACE && endsFunction(token)) starts.add(token + 1);
        }
    }

    private boolean isLinkage(int token) {
        return token >= 0 && tokens.kind(token) == TokenKind.EXTERN && tokens.kind(token + 1) == TokenKind.STRING;
    }

    /** Whether what follows a closing brace cannot continue its declaration. */
    private boolean endsFunction(int brace) {
        return switch (tokens.kind(brace + 1)) {
            case TEMPLATE, NAMESPACE, CLASS, STRUCT, USING, END -> true;
            default ->
                tokens.expansionPlace(new Location(brace)).inclusion()
                        != tokens.expansionPlace(new Location(brace + 1)).inclusion();
        };
    }

    int startOfDeclarationAround(int token) {
        return starts.get(starts.floorIndex(token));
    }

    /** The semicolon or brace that ends the declaration around a token. */
    int endOfDeclarationAround(int token) {
        int next = starts.floorIndex(token) + 1;
        if (next == starts.size()) throw new Unbakeable("its value has no place to be declared");
        return starts.get(next) - 1;
    }
}
