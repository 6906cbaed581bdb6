public class Shapes {
    interface Shape {
        //@ public instance model \datagroup state;
        //@ public instance model int sides; //@ in state;

        //@ assignable state;
        void grow();
    }

    static class Polygon implements Shape {
        int corners; //@ in sides;
        //@ public represents sides = corners;

        public void grow() {
            corners = 5;
        }
    }

    //@ ensures shape instanceof Polygon ==> \result == ((Polygon) shape).corners;
    static /*@ pure @*/ int afterACast(Shape shape) {
        if (!(shape instanceof Polygon polygon)) return 0;
        //@ assert polygon.sides == polygon.corners;
        return polygon.corners;
    }

    //@ ensures true;
    static void withNoCast(Shape shape, Polygon polygon) { //~ unproved
        //@ assert shape.sides == polygon.corners;
    }
}
