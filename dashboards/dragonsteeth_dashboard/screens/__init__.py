"""One file for each page. The folder is not called `pages`, which Streamlit would serve without the frame."""
