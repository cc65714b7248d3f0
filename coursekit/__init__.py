"""What any course needs: translation, the loader, authoring, grading and the sandbox."""
