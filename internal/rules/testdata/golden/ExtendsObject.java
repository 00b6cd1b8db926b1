class ExtendsObject extends java.lang.Object implements Cloneable {
    static class Wrapped
            extends Object
    {
    }

    static class Tight extends Object{ }
}
