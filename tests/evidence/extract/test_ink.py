import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from apps.evidence.engine.extract.ocr.ink import components


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.sampled_from([0, 255])))
def test_components_are_measured_as_opencv_measures_them(mask):
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    ours = components(mask)
    assert np.array_equal(ours[0], labels)
    assert np.array_equal(ours[1][1:], stats[1:])
