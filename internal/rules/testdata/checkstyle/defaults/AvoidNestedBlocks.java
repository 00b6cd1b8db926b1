package nested;

class AvoidNestedBlocks {
    int run(int kind) {
        switch (kind) {
            case 1:
            {
                // One is special.
                kind++;
                break;
            }
            case 2: {
                kind--;
                break;
            }
            default:
        }
        {
            int scoped = kind;
            kind += scoped;
        }
        // The last step.
        {
            kind *= 2;
        }
        return kind;
    }
}
