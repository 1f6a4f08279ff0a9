// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// The cheat codes of Foundry that these tests use.
interface IVm {
    function assertEq(uint256 left, uint256 right) external pure;
    function assertEq(bytes32 left, bytes32 right) external pure;
    function assertEq(bytes calldata left, bytes calldata right) external pure;
    function assertLt(uint256 left, uint256 right) external pure;
    function assertTrue(bool condition) external pure;
    function assertFalse(bool condition) external pure;
    function etch(address target, bytes calldata code) external;
    function publicKeyP256(uint256 secret) external pure returns (uint256 x, uint256 y);
    function signP256(uint256 secret, bytes32 digest) external pure returns (bytes32 r, bytes32 s);
    function toBase64URL(bytes calldata data) external pure returns (string memory);
}

IVm constant VM = IVm(address(uint160(uint256(keccak256("hevm cheat code")))));

/// Fills free memory, as earlier code in a caller may have.
function soilMemory(uint256 word) pure {
    assembly ("memory-safe") {
        for {
            let offset := 0
        } lt(offset, 0x6000) {
            offset := add(offset, 32)
        } {
            mstore(add(mload(0x40), offset), word)
        }
        mstore(0, word)
    }
}

/// With any amount of gas up to `enough`, the call reverts or answers true. Both must happen.
function assertNeverFalse(address target, bytes memory input, uint256 enough, uint256 step) view {
    bool succeeded;
    uint256 failures;
    for (uint256 limit = step; limit <= enough; limit += step) {
        bytes memory output;
        (succeeded, output) = target.staticcall{gas: limit}(input);
        if (succeeded) VM.assertTrue(abi.decode(output, (bool)));
        else ++failures;
    }
    VM.assertTrue(succeeded && failures > 0);
}
