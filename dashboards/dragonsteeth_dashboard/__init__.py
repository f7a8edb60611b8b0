"""The DragonsTeeth dashboard."""
