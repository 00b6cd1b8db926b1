sealed interface Card {
    enum Suit implements Card {
        HEARTS, SPADES;

        static int rank(Card card) {
            return switch (card) {
                case Suit.HEARTS -> 1;
                case Suit.SPADES -> Suit.HEARTS.ordinal();
            };
        }
    }
}
