"""The searches for the best cuts, which several modes share.

They ask a `Sample` questions, where a kernel takes bare arrays. tests/core/binning/test_modes.py
holds each to a plain search or to another library's.
"""
