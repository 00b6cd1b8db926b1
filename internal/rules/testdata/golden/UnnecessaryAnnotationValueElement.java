class UnnecessaryAnnotationValueElement {
    @interface Route {
        String[] value();
        int order() default 0;
    }

    @Route(value = {"/", "/home"})
    int home;
    @Route(value = "/away", order = 1)
    int away;
}
